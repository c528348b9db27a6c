// Models and crashes that the tests of deformation share.
#pragma once

#include "models/deform/deformed_model.hpp"
#include "support/expect.hpp"

#include <vector>

namespace crumple::test {

/// A box of 24 vertices with hard edges, and with every attribute. Its texture coordinates are its X and Z.
Mesh box_mesh(const Bounds& box);
/// A node for each mesh, named "part0", "part1" and so on.
Model model_of(std::vector<Mesh> meshes);

inline constexpr Bounds car_box{{-0.88f, -0.35f, -2.2f}, {0.88f, 0.35f, 2.2f}};
/// The car's box as two meshes, the front half first.
deform::SkinPtr car_skin();
deform::SkinPtr car_skin(const deform::CreasePlan& plan);
/// Soft ends and a stiff cabin.
DeformDesc car_desc();

/// At 56 km/h.
inline constexpr Impact wall_hit{{0, 0, 2.2f}, {0, 0, -1}, 0.81f, 1.2f, {0.88f, 0.35f, 0}};
inline constexpr Impact post_hit{{0, 0, 2.2f}, {0, 0, -1}, 0.81f, 1.2f, {0.05f, 0.35f, 0}};
inline constexpr Impact side_hit{{0.88f, 0, 0.3f}, {-1, 0, 0}, 0.4f, 1.2f, {0, 0.3f, 0.6f}};
inline constexpr std::uint64_t long_after = 1000;

/// Shows them as a world does.
std::span<const DeformedMesh> show(deform::DeformedModel& model, const deform::Dents& dents, Simd simd = Simd::best);
std::span<const DeformedMesh> show(deform::DeformedModel& model, const deform::Lattice& lattice);
/// The model as it is drawn.
Model shown(const deform::DeformedModel& model);
testing::AssertionResult same_bits(const Model& a, const Model& b);

float area_of(const Model& model);
/// Edges that no triangle runs along the other way, telling vertices apart by their positions alone.
std::size_t open_edges(const Model& model);

} // namespace crumple::test
