crumple_add_layer(damage
    SOURCES condition.cpp episodes.cpp fields.cpp fitting.cpp impact_record.cpp contact_samples.cpp
    USES core)
