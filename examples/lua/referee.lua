-- A rule for any game: a car that loses a tenth of its health is repaired a second later.
local repairs = {}

sdk.on_event("vehicle_impact", function(event)
    if event.body_health < 0.9 and not repairs[event.entity] then
        print(("%s hit %s, and has %.0f%% left"):format(event.entity, event.other, 100 * event.body_health))
        repairs[event.entity] = 1
    end
end)

sdk.on_step(function(frame, seconds)
    for car, wait in pairs(repairs) do
        repairs[car] = wait > seconds and wait - seconds or nil
        if not repairs[car] then
            space3d.vehicle.input { entity = car, throttle = 0, brake = 1 }
            space3d.vehicle.repair { entity = car }
            print(car .. " is repaired at frame " .. frame)
        end
    end
end)
