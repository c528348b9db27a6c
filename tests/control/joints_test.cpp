// Joints and the origin, as commands and files have them.
#include "control/driver.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

std::string weight_with(const std::string& joints) {
    return R"({"name": "Weight", "components": {"Transform3D": {"position": [0, 5, 0]}, "Body": {"mass": 10}, )" +
           joints + "}}";
}

TEST(JointCommands, refuse_by_name_what_makes_no_sense) {
    Driver run;
    for (const auto& [joint, field] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("kind": "hinge", "axis": [0, 0, 0])", "axis"},
             {R"("kind": "rope", "length": 1, "axis": [1, 0, 0])", "axis"},
             {R"("limits": [0, 1])", "limits"},
             {R"("kind": "hinge", "limits": [0, 90])", "limits"},
             {R"("kind": "ball", "limits": [-4, 0])", "limits"},
             {R"("kind": "slider", "limits": [1, 0])", "limits"},
             {R"("kind": "slider", "friction_torque": 1)", "friction_torque"},
             {R"("kind": "ball", "motor": {"max_force": 1})", "motor"},
             {R"("kind": "hinge", "motor": {"speed": 1})", "motor.max_force"},
             {R"("kind": "hinge", "cone_limit": 1)", "cone_limit"},
             {R"("kind": "ball", "cone_limit": 45)", "cone_limit"},
             {R"("kind": "slider", "length": 1)", "length"},
             {R"("kind": "rope")", "length"},
             {R"("kind": "rope", "length": 1, "stiffness": 1)", "stiffness"},
             {R"("kind": "hinge", "damping": 1)", "damping"},
             {R"("kind": "spring", "length": 1)", "stiffness"},
             {R"("kind": "ball", "yield_torque": 1)", "yield_torque"},
             {R"("kind": "rope", "length": 1, "break_torque": 1)", "break_torque"},
             {R"("break_distance": 1)", "break_distance"},
             {R"("break_angle": 1)", "break_angle"},
             {R"("yield_force": 2, "break_force": 1)", "yield_force"},
             {R"("yield_torque": 2, "break_torque": 2)", "yield_torque"}}) {
        EXPECT_TRUE(
            run.refuses("spawn", weight_with(R"("Joint": {)" + joint + "}"), "E_RANGE", "components.Joint." + field));
        EXPECT_TRUE(run.refuses("spawn", weight_with(R"("Joints": [null, {)" + joint + "}]"), "E_RANGE",
                                "components.Joints[1]." + field));
    }
    EXPECT_TRUE(run.refuses("spawn", R"({"components": {"Joints": [{}]}})", "E_COMPONENT", "components.Joints[0]"));
    run("spawn", weight_with(R"("Joints": [{"kind": "slider", "limits": [-5, 5]}])"));
    EXPECT_TRUE(run.refuses("set", R"({"entity": "Weight", "components": {"Joints": [{"other": "Weight"}]}})",
                            "E_COMPONENT", "components.Joints[0].other", "itself"));
    EXPECT_TRUE(run.refuses("joint.state", R"({"entity": "Weight"})", "E_COMPONENT", "entity", "no Joint,"));
    EXPECT_TRUE(run.refuses("joint.tune", R"({"entity": "Weight", "joint": 1, "patch": {}})", "E_COMPONENT", "entity",
                            "no Joints[1]"));
    EXPECT_TRUE(run.refuses("joint.tune", R"({"entity": "Weight", "joint": 0, "patch": {"axis": [1, 0, 0]}})",
                            "E_RANGE", "patch.axis"));
    EXPECT_TRUE(run.refuses("joint.tune", R"({"entity": "Weight", "joint": 0, "patch": {"length": 1}})", "E_RANGE",
                            "patch.length"));
}

TEST(JointCommands, tune_a_motor_and_say_which_joint_broke) {
    Driver run;
    run("spawn", weight_with(R"("Joints": [{"kind": "slider", "motor": {"max_force": 1000}},
        {"kind": "rope", "other_anchor": [0, 0, 0], "length": 5.5, "break_force": 200}])"));
    run("joint.tune", R"({"entity": "Weight", "joint": 0, "patch": {"motor": {"speed": 1}}})");
    run("step", R"({"frames": 60})");
    EXPECT_NEAR(number(run("joint.state", R"({"entity": "Weight", "joint": 0})"), "distance"), 1, 0.05);
    EXPECT_EQ(number(run("events"), "events.0.joint"), 1);
    EXPECT_EQ(line(run("get", R"({"entity": "Weight"})"), "components.Joints.1"), "null");
}

TEST(JointCommands, a_scene_keeps_the_lengths_and_the_limits_of_joints_that_have_moved) {
    const TempFolder folder;
    const std::string file = folder
                                 .write("first.json", R"({
        "Weight": {"components": {"Transform3D": {"position": [0, 5, 0]}, "Body": {"mass": 10},
            "Joints": [null, {"kind": "spring", "other": "Hook", "other_anchor": [0, 0, 0], "stiffness": 200}]}},
        "Drawer": {"components": {"Transform3D": {"position": [5, 5, 0]}, "Body": {}, "Joint": {"kind": "slider", "limits": [-2, 0]}}},
        "Flap": {"components": {"Transform3D": {"position": [9, 5, 0]}, "Body": {},
            "Joint": {"kind": "hinge", "anchor": [-1, 0, 0], "axis": [0, 0, 1], "limits": [-1, 0]}}},
        "Hook": {"components": {"Transform3D": {"position": [0, 8, 0]}, "Body": {"kind": "Fixed"}}}})")
                                 .string();
    Driver first;
    first("load", path_param(file));
    first("step", R"({"frames": 15})");
    first("move_origin", R"({"origin": [100, 10, 0.1]})");
    first("save", path_param(folder / "second.json"));
    Driver second;
    second("load", path_param(folder / "second.json"));
    EXPECT_EQ(second.world.origin(), (DVec3{100, 10, 0.1}));
    for (Driver* each : {&first, &second}) {
        (*each)("step", R"({"frames": 60})");
    }
    for (const Entity entity : first.world.entities()) {
        EXPECT_TRUE(near(must(second.world.state(entity)).position, must(first.world.state(entity)).position, 0.01f));
    }
    second("load", path_param(file));
    EXPECT_EQ(second.world.origin(), DVec3{});
}

TEST(OriginCommands, keep_every_digit_shift_waiting_events_and_go_into_the_log) {
    const TempFolder folder;
    Driver run;
    EXPECT_TRUE(run.refuses("move_origin", R"({"origin": [1, 2]})", "E_TYPE", "origin", "3 numbers"));
    EXPECT_TRUE(run.refuses("move_origin", R"({"origin": [1, 2, 3, 4]})", "E_TYPE", "origin", "3 numbers"));
    EXPECT_TRUE(run.refuses("move_origin", R"({"origin": [0, 0, 1e10]})", "E_RANGE", "origin[2]"));
    run("move_origin", R"({"origin": [512345.678901, 0, 5412345.678901]})");
    EXPECT_EQ(number(run("origin"), "origin.2"), 5412345.678901);
    run.spawn_crash_scene();
    run.crash();
    EXPECT_TRUE(run.refuses("move_origin", R"({"origin": [0, 0, 0]})", "E_RANGE", "origin", "'Floor'"));
    run("move_origin", R"({"origin": [512345.678901, 0, 5412355.678901]})");
    EXPECT_NEAR(number(run("events"), "events.0.point.2"), 11.5 - 10, 0.3);

    run("log", path_param(folder / "run.log.json"));
    Driver again;
    again("replay", path_param(folder / "run.log.json"));
    EXPECT_EQ(again.world.hash(), run.world.hash());
}

} // namespace
} // namespace crumple::test
