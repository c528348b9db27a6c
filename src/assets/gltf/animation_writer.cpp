#include "assets/gltf/animation_writer.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

namespace crumple::assets::gltf {
namespace {

using nlohmann::json;

/// An accessor of `count` zeros, but for `values` at the places that a view lists.
std::size_t add_sparse(Output& output, std::size_t count, std::size_t places, const std::vector<Vec3>& values) {
    json accessor;
    accessor["componentType"] = code_of(Component::float32);
    accessor["type"] = "VEC3";
    accessor["count"] = count;
    json& sparse = accessor["sparse"];
    sparse["count"] = values.size();
    sparse["indices"]["bufferView"] = places;
    sparse["indices"]["componentType"] = code_of(Component::uint32);
    sparse["values"]["bufferView"] = output.add_view(values);
    return output.append("accessors", std::move(accessor));
}

/// For each value of progress, the weight of every target.
std::vector<float> weights_at(std::span<const float> progress, std::size_t targets) {
    std::vector<float> weights;
    for (const float at : progress) {
        for (std::size_t target = 1; target <= targets; ++target) {
            weights.push_back(std::max(1 - std::abs(at - static_cast<float>(target)), 0.0f));
        }
    }
    return weights;
}

class Channels {
public:
    explicit Channels(Output& output) : output_(output) {}

    void add(const Trajectory& trajectory) {
        const auto& [node, translation, rotation, scale] = trajectory;
        const Quat q = rotation.values.front();
        json& posed = output_.root["nodes"][node];
        posed["translation"] = list_of(translation.values.front());
        posed["rotation"] = list_of({q.x, q.y, q.z, q.w});
        posed["scale"] = list_of(scale.values.front());
        add_curve(node, "translation", translation, "LINEAR");
        add_curve(node, "rotation", rotation, "LINEAR");
        add_curve(node, "scale", scale, "STEP");
    }

    void add(const Morph& morph) {
        if (morph.progress.changes()) {
            const std::size_t weights = output_.add_accessor(weights_at(morph.progress.values, morph.targets.size()));
            add_channel(morph.node, "weights", morph.progress.times, weights, "LINEAR");
        }
    }

    void finish() {
        if (!animation_.is_null()) {
            animation_["name"] = "Run";
            output_.append("animations", std::move(animation_));
        }
    }

private:
    template <class T>
    void add_curve(std::uint32_t node, const char* path, const Curve<T>& curve, const char* interpolation) {
        if (curve.changes()) {
            add_channel(node, path, curve.times, output_.add_accessor(curve.values), interpolation);
        }
    }

    void add_channel(std::uint32_t node, const char* path, const std::vector<float>& times, std::size_t values,
                     const char* interpolation) {
        const auto [shared, is_new] = times_.try_emplace(times);
        if (is_new) {
            shared->second = output_.add_accessor(times);
            output_.bound_last_accessor(list_of({times.front()}), list_of({times.back()}));
        }
        json sampler;
        sampler["input"] = shared->second;
        sampler["output"] = values;
        sampler["interpolation"] = interpolation;
        json channel;
        channel["sampler"] = animation_["samplers"].size();
        channel["target"]["node"] = node;
        channel["target"]["path"] = path;
        animation_["samplers"].push_back(std::move(sampler));
        animation_["channels"].push_back(std::move(channel));
    }

    Output& output_;
    json animation_;
    std::map<std::vector<float>, std::size_t> times_;
};

} // namespace

void add_morph_targets(Output& output, json& mesh, const Mesh& rest, const Morph& morph) {
    const std::size_t count = rest.positions.size();
    for (const MorphTarget& target : morph.targets) {
        const std::size_t places = output.add_view(target.vertices);
        json attributes;
        attributes["POSITION"] = add_sparse(output, count, places, target.positions);
        Bounds bounds = bounds_of(target.positions);
        bounds = target.vertices.size() < count ? crumple::merged(bounds, Vec3{}) : bounds;
        output.bound_last_accessor(list_of(bounds.min), list_of(bounds.max));
        if (!rest.faceted) {
            attributes["NORMAL"] = add_sparse(output, count, places, target.normals);
        }
        mesh["primitives"][0]["targets"].push_back(std::move(attributes));
    }
    mesh["weights"] = weights_at(std::span(morph.progress.values).first(1), morph.targets.size());
}

void add_animation(Output& output, const Animation& animation) {
    Channels channels(output);
    for (const Trajectory& trajectory : animation.trajectories) {
        channels.add(trajectory);
    }
    for (const Morph& morph : animation.morphs) {
        channels.add(morph);
    }
    channels.finish();
}

} // namespace crumple::assets::gltf
