#include "models/structure/column.hpp"

namespace crumple::structure {
namespace {

std::vector<Vec3> to_vectors(const Column3& column) {
    std::vector<Vec3> vectors(column.x.size());
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        vectors[i] = column[i];
    }
    return vectors;
}

Result<Column3> from_vectors(const std::vector<Vec3>& vectors) {
    CRUMPLE_TRY(expect(vectors.size() % lane_count == 0));
    return Column3(vectors, 0);
}

} // namespace

Column3::Column3(std::span<const Vec3> vectors, std::size_t margin) : Column3(vectors.size(), margin) {
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        set(i, vectors[i]);
    }
}

Column3 Column3::with_margin(std::size_t margin) const { return {to_vectors(*this), margin}; }

Type Column::table() {
    return {
        .kind = Kind::list,
        .size = sizeof(float),
        .get = [](const void* column) { return static_cast<std::int64_t>(static_cast<const Column*>(column)->size()); },
        .set = [](void* column, std::int64_t size) { *static_cast<Column*>(column) = Column(size); },
        .element_type = &type_of<float>,
        .element = [](void* column, std::size_t i) -> void* { return &(*static_cast<Column*>(column))[i]; }};
}

Type Column3::table() { return converted<Column3, std::vector<Vec3>, to_vectors, from_vectors>(); }

} // namespace crumple::structure
