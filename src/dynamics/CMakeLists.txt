crumple_add_layer(dynamics
    SOURCES contact_solver.cpp energy_guard.cpp impacts.cpp joint_group.cpp joint_rows.cpp joint_solver.cpp skyline.cpp solver.cpp
            stacks.cpp yielding.cpp
    USES core
    PRIVATE crumple_highway)
crumple_inline_freely(crumple_dynamics)
