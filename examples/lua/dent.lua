-- Throws a car's shell at a post, and says how it dents. Run it with: crumple exec examples/lua/dent.lua
assert(sdk.capabilities.deformation == 1)

sdk.physics.spawn("ground", { body_type = "static", position = { 0, -0.5, 0 },
    shape = { type = "box", half_extents = { 50, 0.5, 50 } } })
sdk.physics.spawn("post", { body_type = "static", position = { 0, 1, 4 },
    shape = { type = "cylinder", radius = 0.15, half_height = 1 } })

sdk.physics.spawn("shell", { body_type = "dynamic", mass = 100, position = { 0, 0.5, 0 },
    shape = { type = "model", path = "builtin:car_body" },
    deformation = { yield_speed = 2, compliance = 0.045 } })
sdk.graphics.mesh("looks", { path = "builtin:car_body", body = "shell", deform_nodes = { "Body" } })

sdk.on_event("body_deformed", function(event)
    print(("%s was dented %.2f m by %s"):format(event.entity, event.depth, event.other))
end)

space3d.set_velocity { entity = "shell", linear = { 0, 0, 12 } }
space3d.step { frames = 60 }
