// How a struct with a field table lies in a NumPy array of records.
#pragma once

#include "core/fields.hpp"

#include <cstddef>

namespace crumple::python {

/// One column for each row of the table, apart from lists. Entities become ids, and enumerations their names.
class Layout {
public:
    struct Column {
        std::string name;
        std::string format; ///< As NumPy spells it, such as `3f4`.
        std::size_t offset = 0;
    };

    explicit Layout(const Type& type);

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t size() const { return size_; }

    /// Leaves the padding of `record` as it is.
    void write(const void* object, std::byte* record) const;

private:
    struct Move {
        std::size_t from = 0, to = 0, size = 0;
    };

    struct Conversion {
        Move move;
        const Type* type = nullptr;
        std::u32string names; ///< An enumeration's, each padded to the size of the column.
    };

    void add(const Field& field, std::size_t from);

    std::vector<Column> columns_;
    std::vector<Move> copies_;
    std::vector<Conversion> conversions_;
    std::size_t size_ = 0;
};

/// What commands call an id, and -1 for no entity.
std::int64_t to_id(Entity entity);
Entity from_id(std::int64_t id);

} // namespace crumple::python
