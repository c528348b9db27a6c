// Things that float, dive or fly by displacement. docs/vessels.md explains the model, and docs/components.md gives
// each field's unit and range. Places and directions are in the vessel's frame: +X to port, +Y up and +Z to the bow.
#pragma once

#include <crumple/export.hpp>
#include <crumple/math.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// A sine wave, which travels as fast as one of its length does in deep water.
struct Wave {
    float amplitude = 0.5f;
    float wavelength = 30;
    float direction = 0; ///< Of travel, about +Y from +Z.
    float phase = 0;
};

/// The host's own sea: the height of the water over a place at a time. It may be called on several threads at once.
using WaterSurface = std::function<float(float x, float z, double time)>;

/// What keeps the water out: a box, or else a model.
struct HullDesc {
    Vec3 size{2, 1, 4};
    Vec3 cells{8, 8, 12}; ///< Of a box on waves. In flat water it is cut exactly.
    std::string model;
    std::string node;    ///< Only this node and its descendants.
    bool convex = false; ///< Wraps the model, for a boat that has an inner skin.
    Vec3 position;       ///< These three place the model in the vessel's frame.
    Quat rotation;
    Vec3 scale{1, 1, 1};
};

/// Ballast, which is pumped.
struct TankDesc {
    std::string name;
    float volume = 1;
    Vec3 at;
    float rate = 1;
    std::optional<float> blow_rate;
    float fill = 0;
};

/// A box in which water moves freely.
struct CompartmentDesc {
    std::string name;
    Vec3 size{1, 1, 1};
    Vec3 at;
    float fill = 0;
    bool slosh = false;
    float slosh_damping = 0.05f;
};

struct DoorDesc {
    std::string name;
    std::string a, b;
    Vec3 at;
    float area = 1;
    bool open = false;
    float cd = 0.6f;
};

enum class EnvelopeKind { hot, gas };

struct EnvelopeDesc {
    std::string name;
    EnvelopeKind kind = EnvelopeKind::hot;
    float volume = 2180;
    Vec3 at;
    std::optional<float> temperature; ///< Of hot air at the start. Unset, that of the air outside.
    float burner = 0;
    bool lit = false;
    std::optional<float> max_temperature;
    float loss = 0;
    float vent = 0.05f;
    std::optional<float> moles; ///< Of gas at the start. Unset, it is full.
    float molar_mass = 0.0040026f;
    std::optional<float> drag_area;
    float drag_cd = 0.5f;
};

enum class Medium { water, air };

/// A propeller on a shaft, with the engine that turns it.
struct ScrewDesc {
    float diameter = 0.4f;
    float pitch = 0.4f;
    float kt = 0.4f;
    float kq = 0.008f;
    float inertia = 0.5f;
    float max_torque = 300;
    float max_shaft_speed = 300;
};

struct ThrusterDesc {
    std::string name;
    Vec3 at;
    Vec3 axis{0, 0, 1};
    float max_thrust = 1000;
    Medium medium = Medium::water;
    std::optional<float> max_speed;
    std::optional<ScrewDesc> screw; ///< Takes the place of `max_thrust` and `max_speed`.
};

/// A foil: a rudder, keel, diving plane or sail.
struct SurfaceDesc {
    std::string name;
    Vec3 at;
    float area = 1;
    Vec3 hinge{0, 1, 0};
    Vec3 chord{0, 0, 1};
    Medium medium = Medium::water;
    float cl_alpha = 3.5f;
    float stall = 0.35f;
    float cd0 = 0.01f;
    float k = 0.12f;
    float angle = 0;
    std::optional<float> trim; ///< Keeps it at the angle that drives the vessel best, in place of `angle`.
};

enum class VesselPreset { motorboat, ship, submarine, sailboat, balloon };

/// A vessel brings its own dynamic body. A Body beside it gives the colliders, and none of the mass.
struct Vessel {
    std::optional<VesselPreset> preset; ///< What JSON starts from. In C++, start from `vessel_preset`.
    float mass = 1000;
    Vec3 cog;
    std::optional<Vec3> inertia; ///< Unset, that of the hull as a solid.
    HullDesc hull;
    std::vector<TankDesc> tanks;
    std::vector<CompartmentDesc> compartments;
    std::vector<DoorDesc> doors;
    std::vector<EnvelopeDesc> envelopes;
    std::vector<ThrusterDesc> thrusters;
    std::vector<SurfaceDesc> surfaces;
    Vec3 added_mass;
    Vec3 added_inertia;
    Vec3 hull_drag;
    Vec3 hull_damping;
    Vec3 angular_damping;
    float wave_drag = 0;
    std::optional<float> crush_depth;
    std::optional<float> gravity;
    Vec3 gauge;
    Vec3 velocity; ///< At the start, in the world.
};

CRUMPLE_API Vessel vessel_preset(VesselPreset preset);

} // namespace crumple
