#include "tools/rig/facing.hpp"

#include "tools/rig/frame.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/tank.hpp"
#include "tools/rig/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::rig {
namespace {

/// Positive for a nose at +Z.
struct Vote {
    std::string_view sign;
    float weight = 0;
};

float within_one(float value) { return std::clamp(value, -1.0f, 1.0f); }

/// From -1 where all of something is behind to 1 where all is ahead. Less than `little` of it counts for less.
struct Balance {
    float lead = 0, total = 0;

    void add(float side, float amount) {
        lead += side > 0 ? amount : -amount;
        total += amount;
    }
    float over(float little) const { return lead / std::max(total, little); }
};

/// 1 for something at the front, -1 for something at the rear.
float end_named(std::string_view name) {
    const bool front = mentions(name, {"front", "headl", "hood", "bonnet", "windshield", "windscreen", "handlebar"}) ||
                       has_word(name, {"fl", "fr", "lf", "rf", "bow", "nose"});
    const bool rear =
        (mentions(name, {"rear", "taill", "brakel", "trunk", "spoiler", "exhaust", "rudder", "transom"}) ||
         has_word(name, {"back", "tail", "boot", "rl", "rr", "lr", "bl", "br", "stern"})) &&
        !mentions(name, {"mirror", "rearview"});
    return (front ? 1.0f : 0) - (rear ? 1.0f : 0);
}

Vec3 colour_of(const Model& model, const Face& face) {
    const Mesh& mesh = model.meshes[face.mesh];
    const Material& material = model.materials[mesh.material];
    const std::uint32_t vertex = mesh.indices[face.first];
    Vec3 colour{material.base_color.r, material.base_color.g, material.base_color.b};
    if (!mesh.colors.empty()) {
        colour = scaled(colour, {mesh.colors[vertex].r, mesh.colors[vertex].g, mesh.colors[vertex].b});
    }
    if (const auto& image = material.base_color_texture.image; image && !mesh.uvs.empty()) {
        const auto texel = [&](float Vec2::* axis, std::uint32_t size) {
            float mean = 0;
            for (std::uint32_t corner = 0; corner < 3; ++corner) {
                mean += mesh.uvs[mesh.indices[face.first + corner]].*axis / 3;
            }
            return std::min<std::size_t>(static_cast<std::size_t>((mean - std::floor(mean)) * static_cast<float>(size)),
                                         size - 1);
        };
        const std::uint8_t* const pixel =
            &image->pixels[4 * (texel(&Vec2::y, image->height) * image->width + texel(&Vec2::x, image->width))];
        const auto linear = [&](int channel) { return square(static_cast<float>(pixel[channel]) / 255); };
        colour = scaled(colour, {linear(0), linear(1), linear(2)});
    }
    return material.emissive_texture.image ? colour : colour + material.emissive;
}

/// What the surface shows, weighed by area in a box that is 2 units long, wide and high.
class Bodywork {
public:
    Bodywork(const ModelGeometry& geometry, const Pieces& pieces)
        : model_(geometry.model()), materials_(model_.materials.size()) {
        const Bounds box = geometry.bounds(pieces);
        const Vec3 half = half_extents(box);
        for (const std::uint32_t piece : pieces) {
            for (const Face& face : geometry[piece].faces) {
                std::array<Vec3, 3> corners = geometry[piece].corners(face);
                for (Vec3& corner : corners) {
                    corner = scaled(corner - center(box), {1 / half.x, 1 / half.y, 1 / half.z});
                }
                add(face, (corners[0] + corners[1] + corners[2]) / 3,
                    cross(corners[1] - corners[0], corners[2] - corners[0]) / 2);
            }
        }
    }

    /// Tail lights are red, which says nothing on a car that is painted red.
    float red_lights() const { return red_paint_ > 0.5f ? 0 : -reds_.over(0.05f); }

    /// For each material that is named for an end, whether it is there.
    void add_names(Balance& names) const {
        for (std::size_t i = 0; i < materials_.size(); ++i) {
            const float side = end_named(model_.materials[i].name) * materials_[i].over(1e-6f);
            names.add(side, std::abs(side) > 0.6f ? 1 : 0);
        }
    }

private:
    void add(const Face& face, Vec3 place, Vec3 area) {
        materials_[model_.meshes[face.mesh].material].add(place.z, length(area));
        const Vec3 colour = colour_of(model_, face);
        if (colour.x > 0.1f && colour.x > 6 * std::max(colour.y, colour.z)) {
            const bool is_at_an_end = std::abs(place.z) > 0.7f;
            reds_.add(place.z, is_at_an_end ? std::abs(area.z) : 0);
            red_paint_ += is_at_an_end ? 0 : length(area);
        }
    }

    const Model& model_;
    std::vector<Balance> materials_;
    Balance reds_;
    float red_paint_ = 0;
};

float by_names(const ModelGeometry& geometry, const Pieces& vehicle, const Bodywork& bodywork) {
    const Bounds box = geometry.bounds(vehicle);
    Balance names;
    for (const std::uint32_t node : geometry.nodes()) {
        const float end = end_named(geometry.name(node));
        if (const Pieces pieces = end != 0 ? common(geometry.under(node), vehicle) : Pieces(); !pieces.empty()) {
            const float place = (center(geometry.bounds(pieces)).z - center(box).z) / half_extents(box).z;
            names.add(end * place, std::abs(place) > 0.3f ? 1 : 0);
        }
    }
    bodywork.add_names(names);
    return names.over(2);
}

/// Most cars are low for about their first third. A boot is shorter than that, and a load bed longer.
float by_hood(const DepthMap& plan) {
    const auto misfit = [&](int first, int step) {
        const float roof = mix(plan.box().min.y, plan.box().max.y, 0.8f);
        int low = 0;
        while (low < DepthMap::side - 1 && plan.across(first + low * step).high < roof) {
            ++low;
        }
        return std::abs(static_cast<float>(low) / DepthMap::side - 0.33f);
    };
    return within_one((misfit(0, 1) - misfit(DepthMap::side - 1, -1)) / 0.15f);
}

/// A nose is lower than a tail, unless that is a load bed.
float by_wedge(const DepthMap& plan) {
    float rise = 0;
    for (int row = 1; row <= 4; ++row) {
        const DepthMap::Span tail = plan.across(row);
        const DepthMap::Span nose = plan.across(DepthMap::side - 1 - row);
        rise += tail && nose ? (tail.high - nose.high) / 4 : 0;
    }
    return within_one(rise / (0.1f * size_of(plan.box()).y));
}

/// The top of a body in three times as many slices as a DepthMap has rows, from tail to nose.
std::vector<float> top_profile(const ModelGeometry& geometry, const Pieces& body, const Bounds& box) {
    std::vector<float> profile;
    for (const float third : {0.0f, 1.0f, 2.0f}) {
        Bounds slice = box;
        slice.min.z = mix(box.min.z, box.max.z, third / 3);
        slice.max.z = mix(box.min.z, box.max.z, (third + 1) / 3);
        const DepthMap depth_map(geometry, body, views[1], slice);
        for (int row = 0; row < DepthMap::side; ++row) {
            // An aerial or a mast is met by only a ray or two.
            std::vector<DepthMap::Span> spans(depth_map.row(row).begin(), depth_map.row(row).end());
            std::ranges::sort(spans, std::greater(), &DepthMap::Span::high);
            profile.push_back(std::max(spans[DepthMap::side / 4].high, box.min.y) - box.min.y);
        }
    }
    return profile;
}

/// A windscreen is raked. The back of a pickup's cab, or of a van, is sheer.
float by_cabin(std::span<const float> profile, float spacing) {
    const auto peak = std::ranges::max_element(profile);
    const float roof = 0.94f * *peak;
    const float waist = 0.76f * *peak;
    const auto sheerness = [&](const auto& from, const auto& end) {
        const auto foot = std::find_if(from, end, [&](float height) { return height <= waist; });
        const auto slope = std::count_if(from, foot, [&](float height) { return height < roof; });
        return std::clamp(2 - 2.5f * static_cast<float>(slope) * spacing / std::max(roof - waist, 1e-9f), 0.0f, 1.0f);
    };
    return sheerness(std::reverse_iterator(peak), profile.rend()) - sheerness(peak, profile.end());
}

/// Mirrors stand out above the waist, ahead of the middle of the roof.
float by_mirrors(std::span<const Vec3> points, const Bounds& box, std::span<const float> profile) {
    const float waist = mix(box.min.y, box.max.y, 0.45f);
    const auto out = [&](Vec3 point) { return std::abs(point.x - center(box).x); };
    float flank = 0;
    for (const Vec3 point : points) {
        flank = std::max(flank, point.y < waist ? out(point) : 0);
    }
    Bounds mirrors;
    for (const Vec3 point : points) {
        mirrors = out(point) > 1.02f * flank ? merged(mirrors, point) : mirrors;
    }
    const float length = size_of(box).z;
    if (is_empty(mirrors) || size_of(mirrors).z > 0.08f * length) {
        return 0;
    }
    const auto is_roof = [roof = 0.9f * std::ranges::max(profile)](float height) { return height >= roof; };
    const auto first = std::ranges::find_if(profile, is_roof);
    const auto last = std::find_if_not(first, profile.end(), is_roof);
    const float middle = static_cast<float>(first - profile.begin() + (last - profile.begin())) / 2;
    const float place = (center(mirrors).z - box.min.z) / length;
    if (std::abs(place - 0.5f) > 0.25f) {
        return std::copysign(0.5f, place - 0.5f); // On a bus, they are at the very front.
    }
    return within_one((place - middle / static_cast<float>(profile.size())) / 0.08f);
}

/// A steering wheel is on one side of the cabin, and its top leans away from the driver.
float by_steering_wheel(const ModelGeometry& geometry, const Pieces& vehicle, const Bounds& box) {
    const Vec3 half = half_extents(box);
    const Pieces inside = geometry.where(vehicle, [&](const Piece& piece) {
        const Vec3 place = abs(center(piece.bounds) - center(box));
        const float size = half_extents(piece.bounds).x / half.x;
        return size > 0.1f && size < 0.28f && place.x > 0.15f * half.x && place.x < 0.6f * half.x &&
               place.y < 0.6f * half.y && place.z < 0.6f * half.z;
    });
    Balance leans;
    for (const std::uint32_t piece : inside) {
        const std::optional<Disc> disc = as_disc(geometry, {piece});
        const float lean = disc ? -disc->axis.y * disc->axis.z : 0;
        leans.add(lean, std::abs(lean) > 0.1f && disc->width < 0.8f * disc->radius ? 1 : 0);
    }
    return leans.over(1);
}

/// Handlebars are the widest thing high up, and are ahead of the middle. A cabin is as wide over a longer stretch.
float by_handlebars(const ModelGeometry& geometry, const DetectedVehicle& vehicle, const Bounds& box,
                    bool may_have_a_cabin) {
    const Vec3 middle = center(box);
    const Vec3 size = size_of(box);
    float waist = box.min.y + std::min(0.6f * size.y, 0.4f * size.z);
    for (const WheelPair& axle : vehicle.axles) {
        const Disc wheel = moved(axle[0], geometry.frame());
        waist = std::max(waist, is_single(axle) ? waist : wheel.center.y + 1.25f * wheel.radius);
    }
    const auto out = [&](Vec3 point) { return point.y > waist ? std::abs(point.x - middle.x) : 0; };
    const float reach = out(std::ranges::max(geometry.points(vehicle.pieces), {}, out));
    Bounds ends;
    Bounds stretch;
    const MeshShape mesh = geometry.triangles(vehicle.pieces);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (const Vec3 point = mesh.vertices[mesh.indices[i]]; out(point) > 0.93f * reach) {
            ends = merged(ends, point);
            stretch = merged(merged(stretch, point), mesh.vertices[mesh.indices[i / 3 * 3 + (i + 1) % 3]]);
        }
    }
    if (is_empty(ends) || (may_have_a_cabin && size_of(stretch).z > 0.45f * size.z)) {
        return 0;
    }
    return within_one((center(ends).z - middle.z) / (0.1f * size.z));
}

float by_bow(const DepthMap& plan) {
    float taper = 0;
    for (int row = 0; row < 6; ++row) {
        taper += (DepthMap::fill(plan.row(row)) - DepthMap::fill(plan.row(DepthMap::side - 1 - row))) / 6;
    }
    return within_one(taper / 0.1f);
}

/// Front wheels may be steered. Rear ones may be larger, wider or in tandem.
void add_wheel_votes(const ModelGeometry& geometry, const DetectedVehicle& vehicle, Craft craft,
                     std::vector<Vote>& votes) {
    std::vector<Disc> wheels;
    wheels.reserve(vehicle.axles.size());
    for (const WheelPair& pair : vehicle.axles) {
        wheels.push_back(moved(pair[0], geometry.frame()));
    }
    std::ranges::stable_sort(wheels, {}, [](const Disc& wheel) { return wheel.center.z; });
    const Disc& rear = wheels.front();
    const Disc& front = wheels.back();
    float crowding = 0;
    for (const Disc& wheel : wheels) {
        crowding += 1 - 2 * (wheel.center.z - rear.center.z) / (front.center.z - rear.center.z);
    }
    // A cycle often has the larger wheel in front.
    const float taller = craft == Craft::car ? rear.radius / front.radius - 1 : 0;
    const float bulk = taller + 0.3f * (rear.width - front.width) / front.radius;
    votes.push_back({"its steered wheels", 4 * within_one((std::abs(front.axis.z) - std::abs(rear.axis.z)) / 0.15f)});
    votes.push_back({"its tandem axles", 1.5f * within_one(2 * crowding)});
    votes.push_back({"its larger rear wheels", within_one(bulk / 0.1f)});
}

std::vector<Vote> gather_votes(const ModelGeometry& geometry, const DetectedVehicle& vehicle, Craft craft) {
    const DepthMap plan(geometry, vehicle.pieces);
    const Bodywork bodywork(geometry, vehicle.pieces);
    const bool as_gltf_asks = (inverse(geometry.frame().rotation) * Vec3{0, 0, 1}).z > 0.99f;
    std::vector<Vote> votes{{"glTF's convention", as_gltf_asks ? 0.5f : 0},
                            {"the names in it", 3 * by_names(geometry, vehicle.pieces, bodywork)}};
    if (craft == Craft::boat) {
        votes.push_back({"its pointed bow", 2 * by_bow(plan)});
        return votes;
    }
    const Bounds& box = plan.box();
    if (craft == Craft::tank) {
        votes.push_back({"its gun", within_one((center(box).z - center(running_gear(geometry, vehicle.pieces)).z) /
                                               (0.1f * size_of(box).x))});
        votes.push_back({"its red tail lights", 1.5f * bodywork.red_lights()});
        return votes;
    }
    if (craft != Craft::car) {
        votes.push_back(
            {"its handlebars", 2.5f * by_handlebars(geometry, vehicle, box, craft == Craft::three_wheeler)});
    }
    if (craft == Craft::car || craft == Craft::three_wheeler) {
        const std::vector<float> profile = top_profile(geometry, vehicle.pieces, box);
        const float spacing = size_of(box).z / static_cast<float>(profile.size());
        votes.push_back({"its outline", 0.7f * by_hood(plan) + 0.5f * by_wedge(plan)});
        votes.push_back({"its raked windscreen", by_cabin(profile, spacing)});
        votes.push_back({"its mirrors", 1.5f * by_mirrors(geometry.points(vehicle.pieces), box, profile)});
        votes.push_back({"its steering wheel", 2 * by_steering_wheel(geometry, vehicle.pieces, box)});
    }
    votes.push_back({"its red tail lights", 1.5f * bodywork.red_lights()});
    if (!vehicle.axles.empty()) {
        add_wheel_votes(geometry, vehicle, craft, votes);
    }
    return votes;
}

} // namespace

void face_forward(ModelGeometry& geometry, const DetectedVehicle& vehicle, Craft craft, const Options& options,
                  Findings& findings) {
    std::string reason;
    if (!options.forward) {
        const std::vector<Vote> votes = gather_votes(geometry, vehicle, craft);
        float sum = 0;
        for (const Vote& vote : votes) {
            sum += vote.weight;
        }
        const Vote strongest = std::ranges::max(votes, {}, [&](const Vote& vote) { return vote.weight * sum; });
        reason = std::abs(sum) < 0.3f ? ", though its ends are much alike" : fmt::format(", by {}", strongest.sign);
        geometry.move({{}, sum < 0 ? Quat{0, 1, 0, 0} : Quat{}});
    }
    findings.push_back({"Forward", given_or(options.forward.has_value(), Basis::guessed),
                        direction_in_file(geometry, {0, 0, 1}) + reason, "--forward"});
}

} // namespace crumple::rig
