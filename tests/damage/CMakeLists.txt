crumple_add_tests(damage
    SOURCES bending_test.cpp drawing_test.cpp hits_test.cpp parts_test.cpp pictures_test.cpp refusals_test.cpp running_gear_test.cpp
            scrapes_test.cpp systems_test.cpp yard.cpp ../deform/models.cpp ../deform/probe.cpp ../support/allocations.cpp
    LINK crumple::crumple crumple_scenes PEER_SOURCES particles_test.cpp PEERS crumple_effects)
