# Defines Jolt::Jolt. Code that subclasses Jolt's own classes also needs -fno-rtti, as the library has no type info.
find_package(Jolt REQUIRED)

# A Distribution build exports definitions for the consumer's configuration rather than its own. They change the layout
# of its classes, so they have to go.
get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" jolt_definitions "${jolt_definitions}")
    list(APPEND jolt_definitions JPH_NO_DEBUG)
    list(REMOVE_DUPLICATES jolt_definitions)
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions}")
endif()
