crumple_add_layer(world
    SOURCES arcade_record.cpp stand_ins.cpp traffic.cpp world_arcade.cpp
            bodies.cpp call_fields.cpp component_fields.cpp cutouts.cpp debris.cpp drivers.cpp editing.cpp gallery.cpp hash.cpp health.cpp
            hits.cpp joints.cpp library.cpp nearness.cpp parts.cpp picture.cpp record.cpp step.cpp world.cpp
            world_damage.cpp world_entities.cpp structures.cpp world_structures.cpp world_vehicles.cpp
            vessels.cpp water.cpp water_picture.cpp world_vessels.cpp
    USES core assets physics vehicle damage deform soft driver vessel arcade)
