crumple_add_layer(world
    SOURCES call_fields.cpp component_fields.cpp editor.cpp event_history.cpp globals.cpp registry.cpp simulation.cpp
            state.cpp step.cpp
            api/damage.cpp api/difference.cpp api/entities.cpp api/joints.cpp api/origin.cpp api/saving.cpp
            api/snapshot_ring.cpp api/structures.cpp api/vehicles.cpp api/vessels.cpp api/world.cpp
            defs/appearance.cpp defs/arcade_def.cpp defs/asset_cache.cpp defs/compile.cpp defs/entity_def.cpp
            defs/joint_def.cpp defs/placed_def.cpp defs/route_def.cpp defs/torn_def.cpp
            api/prefabs.cpp api/queries.cpp api/tracks.cpp sensing/lookout.cpp sensing/queries.cpp sensing/sensors.cpp
            sensing/scenery.cpp host/forces.cpp
            track/road_plan.cpp track/surfacing.cpp view/debug_lines.cpp
            host/bridge.cpp host/hosted.cpp host/proxies.cpp
            save/checks.cpp save/description.cpp save/document.cpp save/file_names.cpp save/header.cpp save/reading.cpp
            save/writing.cpp
            systems/arcade_cars.cpp systems/bodies.cpp systems/bumps.cpp systems/cars.cpp systems/cutouts.cpp
            systems/damage.cpp systems/damage_store.cpp systems/debris.cpp systems/debris_store.cpp systems/dents.cpp
            systems/drivers.cpp systems/hits.cpp systems/joints.cpp systems/motions.cpp systems/part_store.cpp
            systems/parts.cpp systems/stand_ins.cpp systems/structure_store.cpp systems/structures.cpp
            systems/tearing.cpp systems/vehicles.cpp systems/vessels.cpp systems/wading.cpp
            systems/flotation.cpp systems/vessel_impacts.cpp
            systems/glazings.cpp systems/panes.cpp systems/scrapes.cpp systems/surfaces.cpp
            systems/crush/budget.cpp systems/crush/crushables.cpp systems/crush/crushes.cpp systems/crush/treads.cpp
            view/looks.cpp view/mesh_cache.cpp view/running_gear.cpp view/torn_mesh.cpp view/view.cpp
            view/water_mesh.cpp view/pane_models.cpp view/pane_props.cpp
    USES core assets physics vehicle damage deform glass structure crush driver vessel arcade)
target_compile_options(crumple_world PRIVATE ${moderate_optimisation})
# These run for each ray or each driver. In a unit of this size GCC would not even inline their vector arithmetic.
set_source_files_properties(sensing/lookout.cpp sensing/queries.cpp sensing/scenery.cpp systems/drivers.cpp api/queries.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
