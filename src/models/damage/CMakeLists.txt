crumple_add_layer(damage
    SOURCES condition.cpp contact_samples.cpp episodes.cpp fields.cpp fitting.cpp impact_record.cpp scrapes.cpp
    USES core physics)
