crumple_add_layer(world
    SOURCES arcade_record.cpp bodies.cpp call_fields.cpp component_fields.cpp cutouts.cpp debris.cpp difference.cpp
            drivers.cpp editing.cpp envelope.cpp gallery.cpp hash.cpp health.cpp hits.cpp host_bridge.cpp hosting.cpp
            joints.cpp journal.cpp
            library.cpp nearness.cpp parts.cpp picture.cpp proxies.cpp rebuilding.cpp record.cpp snapshot_ring.cpp stand_ins.cpp
            step.cpp stored_checks.cpp stored_fields.cpp stored_model_fields.cpp storing.cpp strays.cpp structures.cpp traffic.cpp
            vessels.cpp water.cpp water_picture.cpp world.cpp world_arcade.cpp world_damage.cpp world_entities.cpp
            world_files.cpp world_structures.cpp world_vehicles.cpp world_vessels.cpp
    USES core assets physics vehicle damage deform soft driver vessel arcade)
# Tables are filled once, and optimising that takes far longer than doing it.
set_source_files_properties(stored_fields.cpp stored_model_fields.cpp PROPERTIES COMPILE_OPTIONS ${light_optimisation})
