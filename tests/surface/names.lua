-- Prints every name that a script starts with.
local function list(prefix, owner)
    for name, value in pairs(owner) do
        print(prefix .. name .. ": " .. type(value))
        if type(value) == "table" and value ~= _G then
            list(prefix .. name .. ".", value)
        end
    end
end

list("", _G)
