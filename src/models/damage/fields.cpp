#include "models/damage/fields.hpp"

#include "core/state_fields.hpp"

namespace crumple {
namespace {

constexpr Range depth{0, 100};
constexpr Range size{0.01, 1000};
constexpr Range speed{0, 1000};

} // namespace

const Type& describe(Tag<Impact>) {
    using T = Impact;
    static const Type type =
        record<T>("Impact", field<&T::point>("point", "m", unbounded, "In the body's frame."),
                  field<&T::direction>("direction", "Of the push, in the body's frame."),
                  field<&T::depth>("depth", "m", unbounded, "Before the mesh's clamp."),
                  field<&T::radius>("radius", "m", unbounded, "Over which the dent fades beyond the contact patch."),
                  field<&T::spread>("spread", "m", unbounded, "Half the size of the contact patch."),
                  field<&T::frame>("frame", "When it happened."));
    return type;
}

const Type& describe(Tag<Scrape>) {
    using T = Scrape;
    static const Type type =
        record<T>("Scrape", field<&T::patch>("patch", "Around what has touched, in the body's frame at rest."),
                  field<&T::severity>("severity", "", fraction, "From 0 for no mark to 1 for bare metal."));
    return type;
}

const Type& describe(Tag<PaneKind>) {
    static const Type type = enumeration<PaneKind>({"window", "windscreen", "lamp", "none"});
    return type;
}

const Type& describe(Tag<PaneRule>) {
    using T = PaneRule;
    static const Type type =
        record<T>("PaneRule", field<&T::name>("name", "A material, or a node with its descendants.").required(),
                  field<&T::kind>("kind", "What those triangles are."));
    return type;
}

const Type& describe(Tag<Pane>) {
    using T = Pane;
    static const Type type = record<T>(
        "Pane", field<&T::name>("name", "Its node's or its material's, with its side if that has several."),
        field<&T::kind>("kind", "How it breaks."), field<&T::entity>("entity", "The body or the part that holds it."),
        field<&T::bounds>("bounds", "Around it, in the body's frame at rest."),
        field<&T::broken>("broken", "Whether it has burst, cracked or shattered."));
    return type;
}

const Type& describe(Tag<BrokenPane>) {
    using T = BrokenPane;
    static const Type type = record<T>(
        "BrokenPane", field<&T::pane>("pane", "Its index among the body's panes."),
        field<&T::origin>("origin", "m", coordinate, "Where it was strained most, in the body's frame at rest."));
    return type;
}

const Type& describe(Tag<CrumpleRegion>) {
    using T = CrumpleRegion;
    static const Type type =
        record<T>("CrumpleRegion", field<&T::center>("center", "m", coordinate, "In the body's frame."),
                  field<&T::half_extents>("half_extents", "m", size, "Half the size of the box."),
                  field<&T::strength>("strength", "", {0, 10}, "Multiplies the depth of dents in it."),
                  field<&T::max_deform>("max_deform", "m", depth, "A lower limit than the body's."));
    return type;
}

const Type& describe(Tag<DeformDesc>) {
    using T = DeformDesc;
    static const Type type =
        record<T>(
            "DeformDesc", field<&T::max_deform>("max_deform", "m", depth, "No vertex moves further than this."),
            field<&T::inward_blend>("inward_blend", "", fraction, "How far a glancing push is turned into the body."),
            field<&T::crinkle>("crinkle", "", {0, 2},
                               "The height of the folds. At 0.25 the metal keeps its area, and at 0 a dent is smooth."),
            field<&T::crinkle_scale>("crinkle_scale", "m", size, "From a crease to the next valley."),
            field<&T::smoothing>("smoothing", "", fraction,
                                 "The share of their sharpness that each iteration takes from a dent's edges."),
            field<&T::smooth_iterations>("smooth_iterations", "", {0, 16}, "How often smoothing is applied."),
            field<&T::settle_rate>("settle_rate", "1/s", {0.1, 1e4}, "How fast a dent takes its shape."),
            field<&T::regions>("regions",
                               "Softer and stiffer boxes. Unset, a vehicle gets soft ends and a stiff cabin."))
            .refused_as(ErrorCode::damage_desc);
    return type;
}

const Type& describe(Tag<DamageDesc>) {
    using T = DamageDesc;
    static const Type type =
        record<T>(
            "DamageDesc", field<&T::deform>("deform", "How dents look."),
            field<&T::speed_threshold>("speed_threshold", "m/s", {0.5, 1000},
                                       "A smaller change of speed does nothing. The rest follows the excess."),
            field<&T::depth_per_speed>("depth_per_speed", "s", {0, 10}, "Depth of the dent for each m/s."),
            field<&T::impact_radius>("impact_radius", "m", size,
                                     "Of a dent at 10 m/s. Unset, it is fitted to the body."),
            field<&T::damage_per_speed>("damage_per_speed", "s/m", fraction, "Body health lost for each m/s."),
            field<&T::engine_zone_center>("engine_zone_center", "m", coordinate,
                                          "Of the box in which hits harm the engine. Unset, the front of the chassis."),
            field<&T::engine_zone_half>("engine_zone_half", "m", {0, 1000}, "Half the size of that box."),
            field<&T::engine_min_power>("engine_min_power", "", fraction,
                                        "The share of its power that a wrecked engine keeps."),
            field<&T::wheel_reach>("wheel_reach", "m", depth, "How near to its anchor a hit harms a wheel."),
            field<&T::wheel_grip_loss>("wheel_grip_loss", "", fraction, "The share of grip that a wrecked tyre loses."),
            field<&T::suspension_loss>("suspension_loss", "", fraction,
                                       "The share of spring and damper that a wrecked suspension loses."),
            field<&T::steer_pull>("steer_pull", "rad", {0, 0.5}, "Towards the side of a wrecked front suspension."),
            field<&T::wheel_break_speed>("wheel_break_speed", "m/s", speed,
                                         "The excess speed of one hit, right on a wheel, that tears it off."),
            field<&T::brake_loss>("brake_loss", "", fraction, "The share of its brake that a wrecked wheel loses."),
            field<&T::drag_gain>("drag_gain", "", {0, 10}, "The share of drag that a wrecked body adds."),
            field<&T::debris_lifetime>("debris_lifetime", "s", {0, 1e6}, "How long a torn-off part lies around."),
            field<&T::debris_fade>("debris_fade", "s", {0, 1e3}, "How long it then takes to shrink away."),
            field<&T::loose_tilt>("loose_tilt", "rad", {0, 1.5}, "How far a part droops when it is about to tear off."),
            field<&T::panes>("panes", "Overrules what is taken for glass and lamps. A later rule wins."))
            .refused_as(ErrorCode::damage_desc);
    return type;
}

const Type& describe(Tag<Hit>) {
    using T = Hit;
    static const Type type = record<T>(
        "Hit", field<&T::speed>("speed", "m/s", speed, "The change of speed."),
        field<&T::point>("point", "m", coordinate, "In the world. Unset, where the direction meets the body."),
        field<&T::direction>("direction", "", coordinate,
                             "Of the push, in the world. Unset, inwards from the point, or else from the front."));
    return type;
}

const Type& describe(Tag<WheelHealth>) {
    using T = WheelHealth;
    static const Type type = record<T>("WheelHealth", field<&T::tire>("tire", "From 1 down to 0."),
                                       field<&T::suspension>("suspension", "From 1 down to 0."),
                                       field<&T::attached>("attached", "False once it has torn off."),
                                       field<&T::flat>("flat", "Whether a hit on the wheel itself has burst its tyre."),
                                       field<&T::bend>("bend", "", fraction, "How far such hits have bent it."));
    return type;
}

const Type& describe(Tag<DamageState>) {
    using T = DamageState;
    static const Type type =
        record<T>("DamageState", field<&T::body>("body", "Health, from 1 down to 0."),
                  field<&T::engine>("engine", "Health, from 1 down to 0."),
                  field<&T::power>("power", "The share of its power that the engine has left."),
                  field<&T::deepest_dent>("deepest_dent", "m", unbounded, "The greatest recorded depth."),
                  field<&T::parts_detached>("parts_detached", "How many parts have torn off."),
                  field<&T::wheels>("wheels", "In the order of the telemetry."),
                  field<&T::impacts>("impacts", "The record from which dents are made."),
                  field<&T::scrapes>("scrapes", "Where its paint is worn."),
                  field<&T::broken_panes>("broken_panes", "Its broken glass and lamps."));
    return type;
}

} // namespace crumple
