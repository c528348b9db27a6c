#include "tools/rig/cutting/fillers.hpp"

#include "tools/rig/measures.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

/// m along each axis, which is 5 cm or more from a surface at any angle. Nearer layers would show through in a fold.
constexpr float clearance = 0.087f;

/// The part of a line that is inside the body, from its outer end to its inner.
struct Shaft {
    Vec3 rim, floor;
};

/// A box in the body that is open towards a panel. Its rows run along X.
struct Room {
    Bounds box;
    Vec3 outwards;

    /// Each is from 0 to 1: from right to left, from row to row, and from the outer face to the inner.
    Vec3 at(float across, float along, float depth) const {
        const Vec3 share =
            outwards.y > 0 ? Vec3{across, 1 - depth, along} : Vec3{across, along, outwards.z > 0 ? 1 - depth : depth};
        return box.min + scaled(size_of(box), share);
    }
};

float share_of(std::size_t index, std::size_t count) { return static_cast<float>(index) / static_cast<float>(count); }

class Filler {
public:
    Filler(const Coachwork& body, assets::ModelBuilder& builder) : body_(body), builder_(builder) {}

    bool fill_lid(const Panel& lid);
    bool fill_bumper(const Panel& bumper);
    bool fill_cabin(const Cabin& cabin);

private:
    std::optional<Shaft> shaft(const Room& room, float across, float along) const;
    /// As wide as fits. Empty if none does.
    std::vector<Shaft> row(const Room& room, float along) const;
    /// Whether the model has nothing of its own there, for most of the way down.
    bool is_hollow(const Room& room, float across, float along) const;
    void add_tub(const Room& room, InnerMaterial material, bool has_lid = false);
    /// Between two corners in a room's shares. It is made lower to fit, or else left out.
    void add_lump(const Room& room, Vec3 from, Vec3 to, InnerMaterial material);
    void add_pipe(Vec3 from, Vec3 to, float radius, InnerMaterial material);
    void add_engine(const Room& bay);

    const Coachwork& body_;
    assets::ModelBuilder& builder_;
};

std::optional<Shaft> Filler::shaft(const Room& room, float across, float along) const {
    constexpr std::size_t steps = 24;
    std::optional<Shaft> found;
    for (std::size_t step = 0; step <= steps; ++step) {
        const Vec3 point = room.at(across, along, share_of(step, steps));
        if (body_.encloses(point, clearance)) {
            found = {found ? found->rim : point, point};
        } else if (found) {
            break;
        }
    }
    return found;
}

std::vector<Shaft> Filler::row(const Room& room, float along) const {
    constexpr std::size_t cells = 12;
    constexpr std::size_t tries = 14;
    std::vector<Shaft> shafts;
    for (std::size_t attempt = 0; attempt < tries && shafts.size() <= cells; ++attempt) {
        const float inset = 0.4f * share_of(attempt, tries);
        shafts.clear();
        for (std::size_t i = 0; i <= cells && shafts.size() == i; ++i) {
            if (const auto found = shaft(room, mix(inset, 1 - inset, share_of(i, cells)), along)) {
                shafts.push_back(*found);
            }
        }
    }
    return shafts.size() > cells ? shafts : std::vector<Shaft>();
}

bool Filler::is_hollow(const Room& room, float across, float along) const {
    const std::optional<Shaft> found = shaft(room, across, along);
    return found && found->floor.y - clearance < mix(body_.bounds.min.y, found->rim.y + clearance, 0.45f);
}

// Rows are no more than two clearances apart, so what lies between them is inside too.
void Filler::add_tub(const Room& room, InnerMaterial material, bool has_lid) {
    const auto count = static_cast<std::size_t>(length(room.at(0, 1, 0) - room.at(0, 0, 0)) / (1.3f * clearance)) + 1;
    const assets::FaceStyle floor = builder_.finish(0, material);
    const auto wall = [&](const Shaft& a, const Shaft& b) {
        builder_.quad(b.floor, a.floor, a.rim, b.rim, builder_.finish(0, material));
    };
    std::vector<Shaft> last;
    for (std::size_t index = 0; index <= count + 1; ++index) {
        const std::vector<Shaft> next = index <= count ? row(room, share_of(index, count)) : std::vector<Shaft>();
        for (std::size_t i = 1; i < std::max(last.size(), next.size()); ++i) {
            if (last.empty() || next.empty()) {
                last.empty() ? wall(next[i], next[i - 1]) : wall(last[i - 1], last[i]);
                continue;
            }
            builder_.quad(last[i - 1].floor, next[i - 1].floor, next[i].floor, last[i].floor, floor);
            if (has_lid) {
                builder_.quad(last[i].rim, next[i].rim, next[i - 1].rim, last[i - 1].rim, builder_.finish(0, material));
            }
        }
        if (!last.empty() && !next.empty()) {
            wall(last.front(), next.front());
            wall(next.back(), last.back());
        }
        last = next;
    }
}

void Filler::add_lump(const Room& room, Vec3 from, Vec3 to, InnerMaterial material) {
    constexpr float step = 0.02f; // m
    Bounds box = merged(merged(Bounds{}, room.at(from.x, from.y, from.z)), room.at(to.x, to.y, to.z));
    const auto fits_at = [&](float y) {
        return std::ranges::all_of(std::array{box.min.x, box.max.x}, [&](float x) {
            return body_.encloses({x, y, box.min.z}, clearance) && body_.encloses({x, y, box.max.z}, clearance);
        });
    };
    while (box.max.y > box.min.y && !fits_at(box.max.y)) {
        box.max.y -= step;
    }
    while (box.max.y > box.min.y && !fits_at(box.min.y)) {
        box.min.y += step;
    }
    if (box.max.y > box.min.y + step) {
        builder_.box(box, 0, material);
    }
}

void Filler::add_pipe(Vec3 from, Vec3 to, float radius, InnerMaterial material) {
    const Vec3 along = normalized(to - from);
    const Vec3 across = perpendicular(along) * radius;
    const auto fits = [&](Vec3 out) {
        return body_.encloses(from + out, clearance) && body_.encloses(to + out, clearance);
    };
    if (std::ranges::all_of(std::array{across, -across, cross(along, across), cross(across, along)}, fits)) {
        builder_.rod(from, to, radius, 0, material);
    }
}

void Filler::add_engine(const Room& bay) {
    const float size = body_.size;
    add_lump(bay, {0.33f, 0.18f, 0.25f}, {0.67f, 0.66f, 1}, machinery); // The block.
    add_lump(bay, {0.3f, 0.2f, 0.1f}, {0.39f, 0.64f, 0.4f}, machinery); // Its two heads.
    add_lump(bay, {0.61f, 0.2f, 0.1f}, {0.7f, 0.64f, 0.4f}, machinery);
    add_lump(bay, {0.24f, 0.8f, 0}, {0.76f, 0.85f, 1}, machinery);                            // The radiator.
    add_lump(bay, {0.76f, 0.6f, 0.05f}, {0.88f, 0.76f, 0.6f}, upholstery);                    // The battery.
    add_lump(bay, {0.12f, 0.14f, 0}, {0.24f, 0.3f, 0.6f}, upholstery);                        // A tank.
    add_pipe(bay.at(0.5f, 0.4f, 0.08f), bay.at(0.5f, 0.4f, 0.25f), 0.15f * size, upholstery); // The air cleaner.
    add_pipe(bay.at(0.44f, 0.6f, 0.25f), bay.at(0.34f, 0.82f, 0.35f), 0.03f * size, upholstery);
    add_pipe(bay.at(0.5f, 0.4f, 0.2f), bay.at(0.17f, 0.62f, 0.3f), 0.04f * size, upholstery);
}

bool Filler::fill_lid(const Panel& lid) {
    Room room{grown(lid.bounds, 0.1f * body_.size), {0, 1, 0}};
    room.box.min.y = std::max(body_.bounds.min.y, room.box.max.y - 0.85f * body_.size);
    if (!is_hollow(room, 0.5f, 0.25f) && !is_hollow(room, 0.5f, 0.5f) && !is_hollow(room, 0.5f, 0.75f)) {
        return false;
    }
    add_tub(room, framework);
    const std::optional<Shaft> middle = shaft(room, 0.5f, 0.5f);
    if (middle && lid.kind == PartKind::hood) {
        room.box.max.y = middle->rim.y;
        room.box.min.y = middle->floor.y;
        add_engine(room);
    } else if (middle) {
        const Vec3 spare = middle->floor + Vec3{0, 0.01f, 0};
        add_pipe(spare, spare + Vec3{0, 0.13f * body_.size, 0}, 0.3f * size_of(lid.bounds).z, upholstery);
    }
    return true;
}

bool Filler::fill_bumper(const Panel& bumper) {
    constexpr std::size_t segments = 6;
    const Room room{grown(bumper.bounds, 0.12f * body_.size), {0, 0, center(bumper.bounds).z > 0 ? 1.0f : -1.0f}};
    // One that is a bar outside the skin has that skin behind it.
    const Vec3 middle = center(bumper.bounds) + Vec3{0.02f, 0, 0};
    const Vec3 skin = body_.outermost(middle, room.outwards).value_or(middle) - room.outwards * 0.03f;
    if (body_.distance(skin, -room.outwards).value_or(1) < 0.2f * body_.size) {
        return false;
    }
    Room hollow = room;
    (room.outwards.z > 0 ? hollow.box.max.z : hollow.box.min.z) -= room.outwards.z * 0.3f * body_.size;
    add_tub(hollow, framework);
    const float radius = 0.04f * body_.size;
    const std::vector<Shaft> beam = row(room, 0.55f);
    for (std::size_t i = 0; i < segments && !beam.empty(); ++i) {
        const auto joint = [&](std::size_t k) {
            const Vec3 rim = beam[k * (beam.size() - 1) / segments].rim;
            return Vec3{0.85f * rim.x, rim.y, rim.z} - room.outwards * (1.5f * radius);
        };
        add_pipe(joint(i), joint(i + 1), radius, machinery);
    }
    return true;
}

// Its walls face inwards, so the near one does not hide the seats.
bool Filler::fill_cabin(const Cabin& cabin) {
    const float size = body_.size;
    const float rear = std::max(cabin.rear, cabin.front - 2.4f * size);
    const Room room{{{-body_.half_width, body_.bounds.min.y, rear},
                     {body_.half_width, cabin.has_windows ? cabin.belt : cabin.roof, cabin.front}},
                    {0, 1, 0}};
    const float length = cabin.front - rear;
    const float back = std::max(1 - 1.35f * size / length, 0.2f);
    const float cushion = std::min(0.5f * size / length, 0.4f);
    if (!std::ranges::all_of(std::array{0.0f, 0.5f, 1.0f},
                             [&](float share) { return is_hollow(room, 0.3f, back + share * cushion); })) {
        return false;
    }
    add_tub(room, lining, !cabin.has_windows);
    Room seating = room;
    seating.box.max.y = cabin.belt;
    for (const float x : {0.17f, 0.56f}) {
        add_lump(seating, {x, back, 0.6f}, {x + 0.27f, back + cushion, 1}, upholstery);
        add_lump(seating, {x, back - 0.25f * cushion, 0}, {x + 0.27f, back, 1}, upholstery);
        add_lump(seating, {x + 0.07f, back - 0.3f * cushion, -0.2f}, {x + 0.2f, back - 0.1f * cushion, 0.1f},
                 upholstery);
    }
    add_lump(seating, {0.14f, 1 - 0.9f * cushion, 0.05f}, {0.86f, 1 - 0.3f * cushion, 0.4f},
             upholstery); // The dashboard.
    return true;
}

} // namespace

std::vector<Material> inner_materials() {
    std::vector materials{assets::fixed_material("Lining", {0.02f, 0.02f, 0.022f, 1}, 0, 0.9f),
                          assets::fixed_material("Framework", {0.014f, 0.014f, 0.015f, 1}, 0, 0.85f),
                          assets::fixed_material("Machinery", {0.13f, 0.13f, 0.135f, 1}, 0.7f, 0.55f),
                          assets::fixed_material("Upholstery", {0.035f, 0.033f, 0.032f, 1}, 0, 0.7f)};
    materials[framework].double_sided = true;
    return materials;
}

bool fill_behind(std::span<const Panel> panels, const Coachwork& body, const Cabin& cabin,
                 assets::ModelBuilder& builder) {
    Filler filler(body, builder);
    bool lacked = std::ranges::count(panels, PartKind::door, &Panel::kind) > 0 && filler.fill_cabin(cabin);
    for (const Panel& panel : panels) {
        if (panel.kind == PartKind::hood || panel.kind == PartKind::boot) {
            lacked = filler.fill_lid(panel) || lacked;
        } else if (panel.kind == PartKind::bumper) {
            lacked = filler.fill_bumper(panel) || lacked;
        }
    }
    return lacked;
}

} // namespace crumple::rig
