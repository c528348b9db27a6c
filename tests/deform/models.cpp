#include "deform/models.hpp"

#include "core/hash.hpp"
#include "models/deform/axes.hpp"
#include "models/deform/lattice.hpp"

#include <array>
#include <map>

namespace crumple::test {
namespace {

std::uint64_t bits_of(const Mesh& mesh) {
    Hasher hasher;
    hasher.add_all(mesh.positions);
    hasher.add_all(mesh.normals);
    hasher.add_all(mesh.tangents);
    std::vector<Vec2> wear = mesh.wear;
    wear.resize(mesh.positions.size());
    hasher.add_all(wear);
    return hasher.value();
}

} // namespace

Mesh box_mesh(const Bounds& box) {
    Mesh mesh{.bounds = box};
    for (std::size_t face = 0; face < 6; ++face) {
        Vec3 normal;
        Vec3 u;
        normal.*deform::axes[face % 3] = face < 3 ? 1 : -1;
        u.*deform::axes[(face + 1) % 3] = 1;
        const Vec3 v = cross(normal, u);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3 corner : {normal - u - v, normal + u - v, normal + u + v, normal - u + v}) {
            const Vec3 position = clamp(corner * 1e9f, box.min, box.max);
            mesh.positions.push_back(position);
            mesh.normals.push_back(normal);
            mesh.tangents.push_back({u.x, u.y, u.z, -1});
            mesh.uvs.push_back({position.x, position.z});
            mesh.colors.push_back({position.y, 0, 0, 1});
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return mesh;
}

Model model_of(std::vector<Mesh> meshes) {
    Model model{.meshes = std::move(meshes), .materials = {{}}};
    for (std::uint32_t i = 0; i < model.meshes.size(); ++i) {
        model.nodes.push_back({.name = "part" + std::to_string(i), .meshes = {i}});
    }
    return model;
}

deform::SkinPtr car_skin(const deform::CreasePlan& plan) {
    return must(deform::Skin::make(
        model_of({box_mesh({{-0.88f, -0.35f, 0}, car_box.max}), box_mesh({car_box.min, {0.88f, 0.35f, 0}})}), {},
        plan));
}

deform::SkinPtr car_skin() {
    static const deform::SkinPtr skin = car_skin({});
    return skin;
}

DeformDesc car_desc() {
    return {.regions = {{{{0, 0, 1.65f}, {1, 1, 0.55f}, 1.3f},
                         {{0, 0, 0}, {1, 1, 0.9f}, 0.5f, 0.25f},
                         {{0, 0, -1.65f}, {1, 1, 0.55f}, 1.2f}}}};
}

std::span<const DeformedMesh> show(deform::DeformedModel& model, const deform::Dents& dents, Simd simd) {
    return model.show(
        dents.record.empty() ? nullptr : fold(model.skin(), {.dents = &dents, .crinkle = dents.desc.crinkle}, simd));
}

std::span<const DeformedMesh> show(deform::DeformedModel& model, const deform::Lattice& lattice) {
    return model.show(lattice.max_offset() == 0 ? nullptr : fold(model.skin(), {.lattice = &lattice}));
}

Model shown(const deform::DeformedModel& model) {
    Model result = *model.skin().model;
    for (const DeformedMesh& deformed : model.meshes()) {
        Mesh& mesh = result.meshes[deformed.mesh];
        mesh.positions.assign(deformed.positions.begin(), deformed.positions.end());
        mesh.normals.assign(deformed.normals.begin(), deformed.normals.end());
        mesh.tangents.assign(deformed.tangents.begin(), deformed.tangents.end());
        mesh.wear.assign(deformed.wear.begin(), deformed.wear.end());
        mesh.bounds = deformed.bounds;
    }
    return result;
}

testing::AssertionResult same_bits(const Model& a, const Model& b) {
    for (std::size_t i = 0; i < a.meshes.size(); ++i) {
        if (bits_of(a.meshes[i]) != bits_of(b.meshes[i]) || a.meshes[i].bounds != b.meshes[i].bounds) {
            return testing::AssertionFailure() << "mesh " << i << " differs";
        }
    }
    return testing::AssertionSuccess();
}

float area_of(const Model& model) {
    double area = 0;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vec3 a = mesh.positions[mesh.indices[i]];
            area += length(cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a)) / 2;
        }
    }
    return static_cast<float>(area);
}

std::size_t open_edges(const Model& model) {
    std::map<std::array<float, 6>, int> balance;
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const Vec3 a = mesh.positions[mesh.indices[i]];
            const Vec3 b = mesh.positions[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return std::ranges::count_if(balance, [](const auto& edge) { return edge.second > 0; });
}

} // namespace crumple::test
