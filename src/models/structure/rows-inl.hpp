// Columns as a kernel sees them. Like all -inl headers, this one is read once for each target.
#if defined(CRUMPLE_SOFT_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_SOFT_ROWS_INL
#undef CRUMPLE_SOFT_ROWS_INL
#else
#define CRUMPLE_SOFT_ROWS_INL
#endif

#include "core/real-inl.hpp"
#include "models/structure/column.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

/// The address of a column. Held in a local, it need not be read again after every store.
template <class Float> struct Row {
    Float* values;

    HWY_INLINE Real operator[](std::size_t i) const { return hn::LoadU(Floats(), values + i); }
    HWY_INLINE void set(std::size_t i, Real value) const { hn::StoreU(value.raw, Floats(), values + i); }
};

template <class Float> struct Row3 {
    Row<Float> x, y, z;

    HWY_INLINE Real3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    HWY_INLINE Row3 shifted(std::ptrdiff_t by) const { return {{x.values + by}, {y.values + by}, {z.values + by}}; }
    HWY_INLINE void set(std::size_t i, const Real3& value) const {
        x.set(i, value.x);
        y.set(i, value.y);
        z.set(i, value.z);
    }
};

HWY_INLINE Row<float> row(structure::Column& column) { return {column.data()}; }
HWY_INLINE Row<const float> row(const structure::Column& column) { return {column.data()}; }
HWY_INLINE Row3<float> row(structure::Column3& column) { return {row(column.x), row(column.y), row(column.z)}; }

} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
