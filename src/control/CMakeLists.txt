crumple_add_layer(control
    SOURCES assertions.cpp command.cpp command_log.cpp command_stream.cpp components.cpp controller.cpp decode.cpp
            divergence.cpp document.cpp encode.cpp events.cpp golden.cpp list_reader.cpp log.cpp outputs.cpp prefab.cpp
            scalars.cpp scenario.cpp scene.cpp scene_settings.cpp schema.cpp session.cpp
            commands/arcade.cpp commands/asset.cpp commands/damage.cpp commands/discovery.cpp commands/entity.cpp
            commands/history.cpp commands/joint.cpp commands/recording.cpp commands/structure.cpp commands/vehicle.cpp
            commands/prefab.cpp commands/query.cpp commands/vessel.cpp commands/world.cpp
            catalog.cpp property.cpp rig_scene.cpp scene_edit.cpp
    USES core io assets world recording rig)
# None of it is on the path of a step, and it compiles in half the time this way.
target_compile_options(crumple_control PRIVATE ${light_optimisation})

# What a game links: the simulation and its commands, and no renderer.
add_library(crumple INTERFACE)
target_link_libraries(crumple INTERFACE crumple_world crumple_control crumple_maneuver crumple_mcp)
add_library(crumple::crumple ALIAS crumple)
