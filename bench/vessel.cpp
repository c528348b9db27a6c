#include "vessel.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <crumple/world.hpp>

#include <fmt/format.h>

#include <array>

namespace crumple::bench {
namespace {

constexpr int vessel_count = 1000;
constexpr int steps = 120;
constexpr float dt = 1.0f / 60;
constexpr float water_density = 1000;

constexpr std::array<Wave, 4> waves{{{0.5f, 40, 0.3f}, {0.25f, 17, 1.1f, 1}, {0.12f, 9, -0.6f, 2}, {0.06f, 4, 2, 3}}};

Vessel barge() {
    return {.mass = 12000,
            .inertia = Vec3{101000, 116000, 17000},
            .hull{.size{4, 1, 10}, .cells{8, 8, 12}},
            .hull_damping{1e4f, 1e5f, 1e4f},
            .angular_damping{8e5f, 2e5f, 2e5f}};
}

Vec3 berth(int number, float spacing = 20) {
    const auto [row, column] = std::div(number, 32);
    return {spacing * static_cast<float>(column - 16), 0.2f, spacing * static_cast<float>(row - 16)};
}

/// Buoyancy as one would first write it. It has no parts, no added mass, no collisions and no events.
class PlainFleet {
public:
    PlainFleet() {
        const HullDesc& hull = desc_.hull;
        cell_ = {hull.size.x / hull.cells.x, hull.size.y / hull.cells.y, hull.size.z / hull.cells.z};
        for (int i = 0; i < 8 * 8 * 12; ++i) {
            const auto [layer, rest] = std::div(i, 8 * 12);
            const auto [row, column] = std::div(rest, 8);
            const Vec3 place{static_cast<float>(column), static_cast<float>(layer), static_cast<float>(row)};
            cells_.push_back(scaled(place + splat(0.5f), cell_) - hull.size / 2);
        }
        for (int i = 0; i < vessel_count; ++i) {
            boats_.push_back({{berth(i)}});
        }
    }

    void step() {
        for (std::size_t i = 0; i < waves.size(); ++i) {
            const float number = 2 * pi / waves[i].wavelength;
            ripples_[i] = {waves[i].amplitude, number * std::sin(waves[i].direction),
                           number * std::cos(waves[i].direction),
                           waves[i].phase - std::sqrt(standard_gravity * number) * time_};
        }
        for (Boat& boat : boats_) {
            move(boat);
        }
        time_ += dt;
    }

    float height(int number) const { return boats_[number].pose.position.y; }

private:
    struct Boat {
        Pose pose;
        Vec3 velocity, spin; ///< The spin is in its own frame.
    };
    struct Ripple {
        float amplitude, kx, kz, phase;
    };

    void move(Boat& boat) const {
        const Mat3 axes = to_matrix(boat.pose.rotation);
        const float per_height = 1 / cell_.y;
        float wet = 0;
        Vec3 moment;
        for (const Vec3 cell : cells_) {
            const Vec3 arm = axes * cell;
            const Vec3 at = boat.pose.position + arm;
            float surface = 0;
            for (const Ripple& ripple : ripples_) {
                surface += ripple.amplitude * std::sin(ripple.kx * at.x + ripple.kz * at.z + ripple.phase);
            }
            const float share = std::clamp((surface - at.y) * per_height + 0.5f, 0.0f, 1.0f);
            wet += share;
            moment += arm * share;
        }
        const Vec3 lift{0, water_density * standard_gravity * cell_.x * cell_.y * cell_.z, 0};
        const float share = wet / static_cast<float>(cells_.size());
        const Vec3 force = lift * wet - axes * scaled(desc_.hull_damping * share, transposed(axes) * boat.velocity);
        const Vec3 torque = transposed(axes) * cross(moment, lift) - scaled(desc_.angular_damping * share, boat.spin);
        boat.velocity += (force / desc_.mass - Vec3{0, standard_gravity, 0}) * dt;
        boat.spin += Vec3{torque.x / desc_.inertia->x, torque.y / desc_.inertia->y, torque.z / desc_.inertia->z} * dt;
        boat.pose.position += boat.velocity * dt;
        const Vec3 turn = boat.spin * (dt / 2);
        boat.pose.rotation = normalized(boat.pose.rotation * Quat{turn.x, turn.y, turn.z, 1});
    }

    Vessel desc_ = barge();
    Vec3 cell_;
    std::vector<Vec3> cells_;
    std::vector<Boat> boats_;
    std::array<Ripple, waves.size()> ripples_{};
    float time_ = 0;
};

/// The wind and the current are there for their cost. The current carries the barges and the waves along together.
Result<World> afloat(Components each, float spacing, float height, Simd simd) {
    constexpr Vec3 current{0.3f, 0, 0};
    CRUMPLE_TRY_ASSIGN(
        World world,
        World::create({.wind{3, 0, 1}, .waves{waves.begin(), waves.end()}, .current = current}, {.simd = simd}));
    for (int i = 0; i < vessel_count; ++i) {
        each.transform = Transform3D{scaled(berth(i, spacing), {1, 0, 1}) + Vec3{0, height, 0}};
        CRUMPLE_TRY_ASSIGN(const Entity entity, world.spawn("", each));
        CRUMPLE_TRY(world.set_velocity(entity, current + (each.vessel ? each.vessel->velocity : Vec3{})));
        if (each.vessel && !each.vessel->thrusters.empty()) {
            CRUMPLE_TRY(world.order(entity, SetThrust{.command = 1}));
        }
    }
    return world;
}

struct Fleet {
    std::string system, title;
    Components each;
    float spacing, height;
};

/// The row `crumple` is the barges. They take turns with the fleet, so that a slow spell of the machine falls on both.
Status compare(const Fleet& fleet, Simd simd, Report& report) {
    CRUMPLE_TRY_ASSIGN(World barges, afloat({.vessel = barge()}, 20, 0.2f, simd));
    CRUMPLE_TRY_ASSIGN(World others, afloat(fleet.each, fleet.spacing, fleet.height, simd));
    Timings of_barges;
    Timings of_others;
    for (int i = 0; i < steps; ++i) {
        Status status;
        of_barges.add([&] { status = barges.step(); });
        CRUMPLE_TRY(status);
        of_others.add([&] { status = others.step(); });
        CRUMPLE_TRY(status);
    }
    for (const Entity entity : others.entities()) {
        CRUMPLE_TRY_ASSIGN(const EntityState state, others.state(entity));
        if (state.sleeping || std::abs(state.position.y - fleet.height) > 2) {
            return fail(ErrorCode::range, fleet.system, "a hull has sunk, flown off or fallen asleep");
        }
    }
    const std::string unit = fleet.each.vessel ? "vessel and step" : "body and step";
    const std::string bench = "vessel-" + fleet.system;
    report.rows.push_back({bench, "crumple", 1, "vessel and step", of_barges.median() / vessel_count});
    report.rows.push_back({bench, fleet.system, 1, unit, of_others.median() / vessel_count});
    report.notes.push_back(fmt::format("{}: {} costs {:.2f} times what a barge does.", bench, fleet.title,
                                       of_others.median() / of_barges.median()));
    return {};
}

Fleet model_hulls(const std::filesystem::path& data) {
    const std::filesystem::path path = data / "ships/dtmb5415.obj";
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return {"model",
                "the built-in ship, as the DTMB 5415 is missing,",
                {.vessel = vessel_preset(VesselPreset::ship)},
                100,
                0};
    }
    const Vessel destroyer{.mass = 8.42e6f,
                           .cog{0, 7.555f, 69.95f},
                           .hull{.model = path.string(), .rotation{-0.5f, -0.5f, -0.5f, 0.5f}},
                           .hull_damping{7e6f, 2e7f, 1e5f},
                           .angular_damping{2e10f, 1e9f, 2e8f}};
    return {"model", "the DTMB 5415, of 12,226 triangles,", {.vessel = destroyer}, 200, -6.15f};
}

Status against_scalar(Simd simd, Report& report) {
    CRUMPLE_TRY_ASSIGN(World world, afloat({.vessel = barge()}, 20, 0.2f, simd));
    const std::vector<Entity> boats = world.entities();
    PlainFleet plain;
    Timings ours;
    Timings theirs;
    for (int i = 0; i < steps; ++i) {
        Status status;
        ours.add([&] { status = world.step(); });
        CRUMPLE_TRY(status);
        theirs.add([&] { plain.step(); });
    }
    float gap = 0;
    for (int i = 0; i < vessel_count; ++i) {
        gap = std::max(gap, std::abs(world.state(boats[i])->position.y - plain.height(i)));
    }
    const double each = ours.median() / vessel_count;
    report.rows.push_back({"vessel", "crumple", 1, "vessel and step", each});
    report.rows.push_back({"vessel", "scalar", 1, "vessel and step", theirs.median() / vessel_count});
    report.notes.push_back(
        fmt::format("vessel: one thread keeps {:.0f} in real time at 60 Hz. The two systems' heights "
                    "differ by at most {:.3f} m.",
                    1e9 * dt / each, gap));
    return {};
}

} // namespace

Status vessel(const std::filesystem::path& data, Simd simd, Report& report) {
    CRUMPLE_TRY(against_scalar(simd, report));
    Vessel speedboat = vessel_preset(VesselPreset::speedboat);
    speedboat.velocity = {0, 0, 15};
    const Components box{.body = Body{.shape = BoxShape{barge().hull.size / 2}, .mass = barge().mass}};
    for (const Fleet& fleet :
         {Fleet{"body", "the same box as a plain body", box, 20, 0.2f},
          Fleet{"planing", "a speedboat at full throttle", {.vessel = speedboat}, 40, 0.1f}, model_hulls(data)}) {
        CRUMPLE_TRY(compare(fleet, simd, report));
    }
    return {};
}

} // namespace crumple::bench
