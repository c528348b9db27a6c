#include "assets/gltf/animation_writer.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

namespace crumple::assets::gltf {
namespace {

/// An accessor of `count` zeros, but for `values` at the places that a view lists.
template <class Vector>
std::size_t add_sparse(Output& output, std::size_t count, std::size_t places, const std::vector<Vector>& values) {
    Json accessor;
    set(accessor["componentType"], code_of(Component::float32));
    set(accessor["type"], sizeof(Vector) == sizeof(Vec3) ? "VEC3" : "VEC2");
    set(accessor["count"], count);
    Json& sparse = accessor["sparse"];
    set(sparse["count"], values.size());
    set(sparse["indices"]["bufferView"], places);
    set(sparse["indices"]["componentType"], code_of(Component::uint32));
    set(sparse["values"]["bufferView"], output.add_view(values));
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
        Json& posed = output_.root["nodes"].items[node];
        set(posed["translation"], list_of(translation.values.front()));
        set(posed["rotation"], list_of({q.x, q.y, q.z, q.w}));
        set(posed["scale"], list_of(scale.values.front()));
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
            set(animation_["name"], "Run");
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
        Json sampler;
        set(sampler["input"], shared->second);
        set(sampler["output"], values);
        set(sampler["interpolation"], interpolation);
        Json channel;
        set(channel["sampler"], animation_["samplers"].items.size());
        set(channel["target"]["node"], node);
        set(channel["target"]["path"], path);
        push(animation_["samplers"], std::move(sampler));
        push(animation_["channels"], std::move(channel));
    }

    Output& output_;
    Json animation_;
    std::map<std::vector<float>, std::size_t> times_;
};

} // namespace

void add_morph_targets(Output& output, Json& mesh, const Mesh& rest, const Morph& morph) {
    const std::size_t count = rest.positions.size();
    for (const MorphTarget& target : morph.targets) {
        const std::size_t places = output.add_view(target.vertices);
        Json attributes;
        set(attributes["POSITION"], add_sparse(output, count, places, target.positions));
        Bounds bounds = bounds_of(target.positions);
        bounds = target.vertices.size() < count ? crumple::merged(bounds, Vec3{}) : bounds;
        output.bound_last_accessor(list_of(bounds.min), list_of(bounds.max));
        if (!rest.faceted) {
            set(attributes["NORMAL"], add_sparse(output, count, places, target.normals));
        }
        set(attributes["_WEAR"], add_sparse(output, count, places, target.wear));
        push(mesh["primitives"].items[0]["targets"], std::move(attributes));
    }
    set(mesh["weights"], list_of(weights_at(std::span(morph.progress.values).first(1), morph.targets.size())));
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
