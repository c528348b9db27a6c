#include "models/driver/fields.hpp"

#include "models/driver/route.hpp"

namespace crumple {

const Type& describe(Tag<PathDriver>) {
    using T = PathDriver;
    constexpr Range effort{0.1, 100};
    static const Type type =
        record<T>(
            "PathDriver",
            field<&T::points>("points", "m", coordinate,
                              "In the world, in the order to drive them. Their heights are ignored."),
            field<&T::speed>("speed", "m/s", {0, 200}, "Where nothing slows it. At zero it stops and waits."),
            field<&T::loop>("loop", "Whether it goes on from the last point to the first. Otherwise it stops."),
            field<&T::lateral_acceleration>("lateral_acceleration", "m/s²", effort,
                                            "Sets its speed in corners. It uses less on a slippery road."),
            field<&T::acceleration>("acceleration", "m/s²", effort, "How fast it gathers speed."),
            field<&T::braking>("braking", "m/s²", effort, "How hard it plans to brake for corners and the end."),
            field<&T::corner_cut>("corner_cut", "m", {0, 1000},
                                  "How far inside a corner's point it may pass, or more if it has to."),
            field<&T::avoid>("avoid", "Whether it minds other bodies and the grip, and backs out when it is stuck."),
            field<&T::passing_room>("passing_room", "m", {0, 100},
                                    "How far to either side of the path it may go to pass. At zero it only follows."),
            field<&T::target>("target",
                              "An entity to drive into, for as long as that exists. It then needs no points."))
            .checked_by<T, driver::check_path>();
    return type;
}

} // namespace crumple
