// How the nodes of a model move and its meshes change, in the terms of glTF.
#pragma once

#include <crumple/model.hpp>

#include <vector>

namespace crumple::assets {

template <class T> struct Curve {
    std::vector<float> times; ///< In seconds, rising.
    std::vector<T> values;

    /// A value that lasts takes two keys, however often it is added.
    void add(float time, const T& value) {
        if (const std::size_t count = values.size();
            count >= 2 && values[count - 1] == value && values[count - 2] == value) {
            times.back() = time;
            return;
        }
        times.push_back(time);
        values.push_back(value);
    }

    bool changes() const { return values.size() > 2 || values.front() != values.back(); }
    std::size_t bytes() const { return times.size() * (sizeof(float) + sizeof(T)); }
};

/// Replaces a node's transform. No curve is empty.
struct Trajectory {
    std::uint32_t node = 0;
    Curve<Vec3> translation;
    Curve<Quat> rotation;
    Curve<Vec3> scale; ///< It jumps from key to key, so that a scale of zero can hide a thing until it appears.
};

/// A sparse morph target, with at least one vertex.
struct MorphTarget {
    std::vector<std::uint32_t> vertices; ///< Rising.
    std::vector<Vec3> positions, normals;
    std::vector<Vec2> wear;
};

/// Blends a node's only mesh through a sequence of targets, at most two of which have weight at once.
struct Morph {
    std::uint32_t node = 0;
    std::vector<MorphTarget> targets;
    Curve<float> progress; ///< 0 is the mesh itself, 1 the first target, and 1.5 halfway from that to the second.
};

struct Animation {
    std::vector<Trajectory> trajectories;
    std::vector<Morph> morphs;
};

Status save_animated_glb(const Model& model, const Animation& animation, const std::filesystem::path& path);

} // namespace crumple::assets
