#include "lua/mod.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Sandbox = Mod;

TEST_F(Sandbox, has_no_shell_clock_or_native_code) {
    EXPECT_EQ(run(R"(
        assert(not (os or io or debug or package or string.dump))
        for _, name in ipairs {"os", "io", "debug", "package"} do assert(not pcall(require, name)) end
        print(select(2, load("\27Lua", "bytes", "b")))
        assert(getmetatable(select(2, pcall(space3d.get))) == "refusal")
        assert(load("return x", "text", "t", {x = 7})() == 7 and load("return sdk")() == sdk))"),
              "");
    EXPECT_THAT(printed, ElementsAre(HasSubstr("attempt to load a binary chunk")));
    EXPECT_THAT(run("\x1bLua"), HasSubstr("attempt to load a binary chunk"));
    folder.write("mod/bytes.lua", "\x1bLua");
    EXPECT_THAT(run("assert(loadfile('bytes.lua', 'b'))"), HasSubstr("attempt to load a binary chunk"));
}

TEST_F(Sandbox, requires_its_own_files_once_and_names_them_in_errors) {
    folder.write("mod/rules/score.lua", "print('loaded')\nreturn {fail = function() return 1 + {} end}");
    folder.write("mod/broken.lua", "\n\nend");
    EXPECT_THAT(run("assert(require 'rules.score' == require 'rules.score') dofile('rules/score.lua').fail()"),
                StartsWith("rules/score.lua:2: attempt to perform arithmetic"));
    EXPECT_THAT(printed, ElementsAre("loaded", "loaded"));
    EXPECT_THAT(run("require 'broken'"), StartsWith("broken.lua:3:"));
    EXPECT_THAT(run("\nrequire 'absent'"), StartsWith("main.lua:2: cannot read"));
}

TEST_F(Sandbox, reaches_no_file_outside_its_folder) {
    REQUIRE_LINKS();
    const std::string outside = folder.write("other/secret.lua", "print('read')").string();
    fs::create_directories(folder / "mod");
    fs::create_directory_symlink(folder / "other", folder / "mod/door");
    for (const std::string& call : std::initializer_list<std::string>{
             "require 'door.secret'", "dofile '../other/secret.lua'", "dofile '" + outside + "'",
             "assert(loadfile 'door/secret.lua')", "space3d.save {path = '../scene.json'}",
             "space3d.snapshot {path = 'door/secret.lua'}", "sdk.graphics.mesh('a', {path = '../other/a.glb'})",
             "sdk.on_step(function() space3d.log {path = '../log.json'} end) space3d.step()"}) {
        EXPECT_THAT(run(call), testing::AllOf(StartsWith("main.lua:1:"), HasSubstr("is outside"))) << call;
    }
    EXPECT_THAT(printed, testing::IsEmpty());
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);

    EXPECT_EQ(
        run("space3d.log {path = 'out/log.json'} space3d.replay {path = 'out/log.json'} space3d.save {path = 'a'}"),
        "");
    EXPECT_TRUE(fs::exists(folder / "mod/a"));
    EXPECT_THAT(command("save", R"({"path": ")" + (folder / "host.json").string() + "\"}"), HasSubstr(R"("ok": true)"));
}

TEST_F(Sandbox, every_kind_of_error_is_reported_with_its_file_and_line) {
    for (const auto& [line, cause] :
         {std::pair{"x = = 1", "unexpected symbol"},
          {"error('plain')", "plain"},
          {"error('no place', 0)", "no place"},
          {"error({why = 1})", R"(error with {"why": 1})"},
          {"error(print)", "error with a function"},
          {"error()", "error with null"},
          {"load('error(\"inner\")')()", "[string"},
          {"coroutine.wrap(function() space3d.get() end)()", "space3d.get: entity: is missing"},
          {"coroutine.yield()", "attempt to yield"},
          {"table.sort({1, 'a'})", "attempt to compare"},
          {"for _ in pairs(nil) do end", "bad argument #1 to 'pairs'"},
          {"string.find('a', '[')", "malformed pattern"},
          {"setmetatable({}, {__gc = function() while true do end end})",
           "bad argument #2 to 'setmetatable' (a script"},
          {"local function f() return tostring(setmetatable({}, {__tostring = f})) end f()", "C stack overflow"},
          {"local s = 'x' while true do s = s .. s end", "stopped at the limit of 8 MiB of memory"},
          {"local t = {} while true do t = {t, ('x'):rep(1000)} end", "stopped at the limit of 8 MiB of memory"},
          {"local function f() return 1 + f() end f()", "stopped at the limit of 8 MiB of memory"}}) {
        EXPECT_THAT(run("\n" + std::string(line)), StartsWith("main.lua:2: " + std::string(cause))) << line;
    }
}

TEST_F(Sandbox, every_kind_of_endless_loop_is_stopped_at_its_line_and_the_world_survives) {
    ASSERT_EQ(run(crash_scene), "");
    const std::uint64_t hash = world.hash();
    const std::string helpers = "local a, huge = ('a'):rep(300), math.maxinteger - 1 "
                                "local closing = setmetatable({}, {__close = function() while true do end end}) "
                                "local long = setmetatable({}, {__len = function() return huge end})\n";
    for (const std::string_view loop : {
             "while true do end",
             "local function f() return f() end f()",
             "while true do pcall(function() while true do end end) end",
             "while true do xpcall(function() while true do end end, function() while true do end end) end",
             "xpcall(error, function() while true do end end)",
             "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
             "local function f() for _ = 1, 2 do pcall(coroutine.wrap(f)) end end f()",
             "local x <close> = setmetatable({}, {__close = function() while true do end end})",
             "coroutine.wrap(function() local x <close> = closing while true do end end)()",
             "while true do pcall(string.rep, 'x', 1e9) end",
             "while true do collectgarbage() end",
             "while true do space3d.step {frames = 0} end",
             "while true do space3d.hash() end",
             "a:find('.-.-.-.-.-b')",
             "a:match('^(a*)(a*)%1[%a]+%f[a-z]?.*.*b')",
             "(a .. 'c'):gsub('%w+%w+%w+%w+%w+b', '')",
             "for _ in a:gmatch(('a?'):rep(40) .. 'b') do end",
             "a:rep(3000):find(a:rep(1500) .. 'b', 1, true)",
             "('('):rep(1e6):find('%b()')",
             "a:rep(300):gsub('', ('%0'):rep(1e6))",
             "string.rep('', huge)",
             "table.move({}, 1, huge, 2)",
             "table.insert(long, 1, 0)",
             "table.remove(long, 1)",
             "table.sort(long)",
             "table.concat(setmetatable({}, {__index = table.concat}), '', 1, huge)",
         }) {
        EXPECT_THAT(run(fmt::format("{}do {} end space3d.despawn {{entity = 'Car'}}", helpers, loop)),
                    StartsWith("main.lua:2: stopped as an endless loop, at the limit of 1000000 instructions"))
            << loop;
        EXPECT_EQ(world.hash(), hash) << loop;
    }
    EXPECT_THAT(command("step"), HasSubstr(R"("frame": 1)"));
}

TEST_F(Sandbox, a_loop_that_fills_the_world_is_stopped_sooner) {
    EXPECT_THAT(run("while true do space3d.spawn() end"), HasSubstr("stopped as an endless loop"));
    EXPECT_LE(world.entities().size(), limits.instructions / 2500);
    EXPECT_THAT(run("for i = 1, 11 do space3d.snapshot {name = 'a' .. i} end"), HasSubstr("endless loop"));
}

TEST_F(Sandbox, an_endless_callback_stops_the_script_that_is_stepping_too) {
    EXPECT_THAT(run("sdk.on_step(function()\n while true do end end)\n pcall(space3d.step, {frames = 3}) print('on')"),
                StartsWith("main.lua:2: stopped as an endless loop"));
    EXPECT_EQ(world.frame(), 3);
    EXPECT_THAT(printed, testing::IsEmpty());
    EXPECT_EQ(reported.size(), 1);
}

TEST_F(Sandbox, steps_renew_the_instructions_and_have_a_limit_of_their_own) {
    EXPECT_THAT(run("sdk.on_step(function() for _ = 1, 3000 do end end)\n"
                    "while true do for _ = 1, 3000 do end pcall(space3d.step) end"),
                StartsWith("main.lua:2: stopped as an endless loop, at the limit of 1000 steps"));
    EXPECT_EQ(world.frame(), 1000);
}

TEST_F(Sandbox, a_loop_of_few_but_slow_instructions_is_stopped_by_the_clock) {
    limits.instructions = std::int64_t{1} << 50U;
    limits.time = std::chrono::milliseconds(50);
    EXPECT_THAT(run("local a, b = ('x'):rep(1e6), ('x'):rep(1e6)\n while a == b do end"),
                StartsWith("main.lua:2: stopped as an endless loop, at the limit of 0.05 s"));
}

TEST_F(Sandbox, so_is_a_loop_of_slow_commands) {
    limits.instructions = std::int64_t{1} << 50U;
    limits.command_time = std::chrono::milliseconds(50);
    EXPECT_THAT(run("\nwhile true do pcall(space3d.model.info, {path = 'builtin:car_body'}) end"),
                StartsWith("main.lua:2: stopped as an endless loop, at the limit of 0.05 s of commands"));
}

TEST_F(Sandbox, the_functions_that_it_guards_still_do_their_work) {
    EXPECT_EQ(run(R"lua(
        local text, sum, at = ("key = 12, (a(b)) [x]\n"):rep(1000), 0, 1
        for value in text:gmatch("%f[%w]%a+%s*=%s*(%d+)") do sum = sum + value end
        for _ = 1, 1000 do at = select(2, text:find("\n", at)) + 1 end
        print(sum, at - #text, select(2, text:gsub("%b()", "")), text:match("^(.-) .*(%[.%])\n$"))

        local list = {"b"}
        table.insert(list, "d") table.insert(list, 1, "a") table.insert(list, 3, "c") table.insert(list, 5, "e")
        print(table.remove(list, 2), table.remove(list), table.remove(list, 4), table.remove({}), table.concat(list))
        assert(not pcall(table.insert, list, 5, 0) and not pcall(table.remove, list, 5))

        local counter = coroutine.wrap(function(n) while n < 3 do n = n + coroutine.yield(n) end error("over", 0) end)
        print(counter(1), counter(1), select(2, pcall(counter, 1)):match("over"), xpcall(error, string.upper, "oh"))
        for key in pairs(setmetatable({}, {__pairs = function() return next, {own = 1} end})) do print(key) end)lua"),
              "");
    EXPECT_THAT(printed,
                ElementsAre("12000\t1\t1000\tkey\t[x]", "b\te\tnil\tnil\tacd", "1\t2\tover\tfalse\tOH", "own"));
}

} // namespace
} // namespace crumple::test
