-- Runs before a script, and gives it what docs/lua.md lists. It keeps what it needs in locals, since the script can
-- change any global. It returns the function that calls the callbacks.

local native = ...
local error, load, pcall, rawequal, rawget = error, load, pcall, rawequal, rawget
local select, tostring, type = select, tostring, type
local concat, move, pack = table.concat, table.move, table.pack
local gmatch, gsub, match, tointeger = string.gmatch, string.gsub, string.match, math.tointeger

local function check(value, wanted, position, name)
    if type(value) ~= wanted then
        error("bad argument #" .. position .. " to '" .. name .. "' (" .. wanted .. " expected, got " .. type(value) .. ")", 3)
    end
end

-- Limits ---------------------------------------------------------------------------------------------------------------
-- A limit is an error raised by a hook, and Lua turns its hooks off until that error has been caught.

local lua_xpcall = xpcall
function xpcall(body, handler, ...)
    check(handler, "function", 2, "xpcall")
    return lua_xpcall(body, function(problem)
        return native.has_stopped() or handler(problem)
    end, ...)
end

local function rethrow(succeeded, ...)
    if not succeeded then
        error((...), 0)
    end
    return ...
end

-- A coroutine catches its own errors, so that its __close handlers run with the hook on again.
for _, name in ipairs { "create", "wrap" } do
    local make = coroutine[name]
    coroutine[name] = function(body)
        check(body, "function", 1, name)
        native.spend(100) -- It may end before its own count reaches the hook.
        return make(function(...)
            return rethrow(pcall(body, ...))
        end)
    end
end

-- Lua's own two shift elements up to whatever length a table claims, where `move` counts them.
local function position_in(length, position, name)
    local index = tointeger(position)
    if not index or index < 1 or index - 1 > length then
        error("bad argument #2 to '" .. name .. "' (position out of bounds)", 3)
    end
    return index
end

local lua_insert, lua_remove = table.insert, table.remove
function table.insert(list, ...)
    check(list, "table", 1, "insert")
    if select("#", ...) ~= 2 then
        return lua_insert(list, ...)
    end
    local position, value = ...
    local length = #list
    local index = position_in(length, position, "insert")
    move(list, index, length, index + 1)
    list[index] = value
end

function table.remove(list, position)
    check(list, "table", 1, "remove")
    local length = #list
    if position == nil or position == length then
        return lua_remove(list)
    end
    local index = position_in(length, position, "remove")
    local value = list[index]
    move(list, index + 1, length, index)
    list[index > length and index or length] = nil
    return value
end

-- Repeatability --------------------------------------------------------------------------------------------------------

-- Lua has these only if it was built to run scripts for 5.3.
for _, name in ipairs { "atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh" } do
    math[name] = nil
end

local lua_randomseed = math.randomseed
function math.randomseed(seed, ...)
    return lua_randomseed(seed or 0, ...)
end
math.randomseed()

-- Gives each key after `last`, with its value. It skips what has been removed meanwhile.
local function walk(map, last)
    local keys, index = native.keys_after(map, last), 0
    return function()
        while keys[index + 1] ~= nil do
            index = index + 1
            local value = rawget(map, keys[index])
            if value ~= nil then
                return keys[index], value
            end
        end
    end
end

local lua_next, lua_pairs = next, pairs
function pairs(map)
    check(map, "table", 1, "pairs")
    local iterator, state, first = lua_pairs(map)
    if iterator == lua_next then
        return walk(map), map, nil
    end
    return iterator, state, first
end

-- A loop over `next` sorts the keys once, and goes on with that walk.
local walks = setmetatable({}, { __mode = "k" })
function next(map, last)
    check(map, "table", 1, "next")
    local key, value
    if last == nil then
        walks[map] = nil
        key = native.first_key(map)
        value = rawget(map, key)
    else
        local current = walks[map]
        if not current or not rawequal(current.last, last) then
            current = { step = walk(map, last) }
            walks[map] = current
        end
        key, value = current.step()
        current.last = key
    end
    if key == nil then
        return nil
    end
    return key, value
end

local function is_less(a, b)
    return a < b
end

-- A merge sort. Lua's own takes pivots from the clock, so equal elements would end up in any order.
function table.sort(list, comes_before)
    check(list, "table", 1, "sort")
    comes_before = comes_before or is_less
    local length, width = #list, 1
    local from, to = move(list, 1, length, 1, {}), {}
    while width < length do
        for start = 1, length, 2 * width do
            local left, middle = start, start + width
            local right, stop = middle, middle + width > length and length + 1 or middle + width
            for index = start, stop - 1 do
                if left < middle and (right >= stop or not comes_before(from[right], from[left])) then
                    to[index], left = from[left], left + 1
                else
                    to[index], right = from[right], right + 1
                end
            end
        end
        from, to, width = to, from, 2 * width
    end
    move(from, 1, length, 1, list)
end

-- Files and output -----------------------------------------------------------------------------------------------------

function print(...)
    local words = pack(...)
    for index = 1, words.n do
        words[index] = tostring(words[index])
    end
    native.print(concat(words, "\t"))
end

local function compile(name, ...)
    local is_read, source = pcall(native.read, name)
    if not is_read then
        return nil, source.message or source
    end
    return load(source.text, source.name, ...)
end

function loadfile(name, ...)
    check(name, "string", 1, "loadfile")
    return compile(name, ...)
end

local function run(name, ...)
    local chunk, problem = compile(name)
    if not chunk then
        error(problem, match(problem, ":%d+: ") and 0 or 3)
    end
    return chunk(...)
end

function dofile(name)
    check(name, "string", 1, "dofile")
    return rethrow(true, run(name))
end

local modules = { coroutine = coroutine, math = math, string = string, table = table, utf8 = utf8 }
function require(name)
    check(name, "string", 1, "require")
    if modules[name] == nil then
        local module = run(gsub(name, "%.", "/") .. ".lua", name)
        modules[name] = module == nil or module
    end
    return modules[name]
end

-- Commands and callbacks -----------------------------------------------------------------------------------------------

-- Hidden, or a script could add a finaliser to it.
native.refusal.__metatable = "refusal"

function native.refusal.__tostring(refusal)
    return refusal.text
end

function native.refusal.__concat(left, right)
    return tostring(left) .. tostring(right)
end

for _, name in ipairs(native.commands("")) do
    local owner = _G
    for word in gmatch(name, "([^.]+)%.") do
        owner[word] = owner[word] or {}
        owner = owner[word]
    end
    owner[match(name, "[^.]+$")] = native.bind(name)
end

local event_kinds, step_callbacks, event_callbacks = native.event_kinds(""), {}, {}

sdk = {
    capabilities = native.command("space3d.capabilities"),
    command = native.command,
    graphics = { mesh = native.mesh },
    null = native.null,
    physics = { spawn = native.spawn },
}

function sdk.on_step(callback)
    check(callback, "function", 1, "on_step")
    step_callbacks[#step_callbacks + 1] = callback
end

function sdk.on_event(kind, callback)
    if callback == nil then
        kind, callback = nil, kind
    elseif not event_kinds[kind] then
        error("there is no event '" .. tostring(kind) .. "'; there are " .. concat(native.keys_after(event_kinds), ", "), 2)
    end
    check(callback, "function", kind and 2 or 1, "on_event")
    event_callbacks[#event_callbacks + 1] = { kind = kind, call = callback }
end

return function(frame, seconds, has_events)
    local events = has_events and #event_callbacks > 0 and native.events("") or {}
    for index = 1, #events do
        local event, kind = events[index], events[index].event
        for each = 1, #event_callbacks do
            local callback = event_callbacks[each]
            if callback.kind == nil or callback.kind == kind then
                callback.call(event)
            end
        end
    end
    for each = 1, #step_callbacks do
        step_callbacks[each](frame, seconds)
    end
end
