crumple_add_layer(control
    SOURCES arcade_commands.cpp assertions.cpp asset_commands.cpp command.cpp command_stream.cpp components.cpp
            controller.cpp damage_commands.cpp decode.cpp discovery_commands.cpp divergence.cpp document.cpp encode.cpp entity_commands.cpp events.cpp
            golden.cpp history_commands.cpp log.cpp scalars.cpp
            scenario.cpp scene.cpp schema.cpp session.cpp structure_commands.cpp vehicle_commands.cpp vessel_commands.cpp
            command_log.cpp list_reader.cpp outputs.cpp scene_settings.cpp recording_commands.cpp world_commands.cpp
    USES core io assets world recording)
# None of it is on the path of a step, and it compiles in half the time this way.
target_compile_options(crumple_control PRIVATE ${light_optimisation})

# What a game links: the simulation and its commands, and no renderer.
add_library(crumple INTERFACE)
target_link_libraries(crumple INTERFACE crumple_world crumple_control)
add_library(crumple::crumple ALIAS crumple)
