#include "assets/vertex_arrays.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

namespace crumple::assets {
namespace {

template <class Visit> void for_each_array(Mesh& mesh, const Visit& visit) {
    const auto each = [&](auto&... arrays) { ((arrays.empty() ? void() : visit(arrays)), ...); };
    each(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.colors, mesh.wear, mesh.lattice_places);
}

Vec2 between(Vec2 a, Vec2 b, float t) { return {mix(a.x, b.x, t), mix(a.y, b.y, t)}; }
Vec3 between(Vec3 a, Vec3 b, float t) { return mix(a, b, t); }
Vec4 between(Vec4 a, Vec4 b, float t) { return {mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), a.w}; }
Color between(Color a, Color b, float t) {
    return {mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t)};
}

} // namespace

std::uint32_t add_vertex_between(Mesh& mesh, std::uint32_t a, std::uint32_t b, float t) {
    for_each_array(mesh, [&](auto& values) { values.push_back(between(values[a], values[b], t)); });
    const Vec3 normal = mesh.normals.back() = normalized(mesh.normals.back(), mesh.normals[a]);
    if (!mesh.tangents.empty()) {
        Vec4& tangent = mesh.tangents.back();
        const Vec3 mixed{tangent.x, tangent.y, tangent.z};
        const Vec3 along = normalized(mixed - normal * dot(mixed, normal), perpendicular(normal));
        tangent = {along.x, along.y, along.z, tangent.w};
    }
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

void gather_vertices(Mesh& mesh, std::span<const std::uint32_t> order) {
    for_each_array(mesh, [&]<class T>(std::vector<T>& values) {
        std::vector<T> gathered(order.size());
        std::ranges::transform(order, gathered.begin(), [&](std::uint32_t index) { return values[index]; });
        values = std::move(gathered);
    });
}

void drop_unused_vertices(Mesh& mesh) {
    constexpr std::uint32_t unused = 0xffffffff;
    std::vector<std::uint32_t> new_index(mesh.positions.size(), unused);
    std::vector<std::uint32_t> order;
    for (std::uint32_t& index : mesh.indices) {
        if (new_index[index] == unused) {
            new_index[index] = static_cast<std::uint32_t>(order.size());
            order.push_back(index);
        }
        index = new_index[index];
    }
    gather_vertices(mesh, order);
    mesh.bounds = bounds_of(mesh.positions);
}

} // namespace crumple::assets
