#include "world/fields.hpp"

#include <crumple/property.hpp>

#include <algorithm>

namespace crumple {
namespace {

const Field& no_field() {
    static constexpr Field field;
    return field;
}

const Type& no_type() {
    static const Type type{.kind = Kind::text};
    return type;
}

const Type& held_by(const Type* type) { return type->kind == Kind::optional ? type->element_type() : *type; }

Property::Kind shown_as(const Type& type) {
    switch (type.kind) {
    case Kind::boolean: return Property::Kind::flag;
    case Kind::integer: return Property::Kind::whole_number;
    case Kind::number:
    case Kind::tuple: return Property::Kind::numbers;
    case Kind::enumeration: return Property::Kind::choice;
    case Kind::record: return Property::Kind::record;
    case Kind::list: return Property::Kind::list;
    case Kind::optional: return Property::Kind::optional;
    default: return Property::Kind::other;
    }
}

} // namespace

Property::Property(Components& components) : type_(&type_of<Components>()), field_(&no_field()), object_(&components) {}

Property::Kind Property::kind() const { return shown_as(*type_); }
Property::Kind Property::held_kind() const { return shown_as(held_by(type_)); }

Property::Kind Property::innermost_kind() const {
    const Type* type = type_;
    while (shown_as(*type) == Kind::optional || shown_as(*type) == Kind::list) {
        type = &type->element_type();
    }
    return shown_as(*type);
}

std::string_view Property::name() const { return field_->name; }
std::string_view Property::unit() const { return field_->unit; }
std::string_view Property::help() const { return field_->help; }
double Property::least() const { return field_->range.min; }
double Property::most() const { return field_->range.max; }

std::size_t Property::size() const {
    const bool has_elements = kind() == Kind::list || kind() == Kind::optional;
    return has_elements ? static_cast<std::size_t>(type_->get(object_)) : type_->fields.size();
}

Property Property::at(std::size_t index) const {
    Property inner = *this;
    if (index >= size()) {
        inner.type_ = &no_type();
        inner.object_ = nullptr;
    } else if (kind() == Kind::record) {
        inner.field_ = &type_->fields[index];
        inner.type_ = &inner.field_->type();
        inner.object_ = inner.field_->member(object_);
    } else {
        inner.type_ = &type_->element_type();
        inner.object_ = type_->element(object_, index);
    }
    return inner;
}

void Property::set_present(bool is_present) const {
    if (kind() == Kind::optional && is_present != (size() > 0)) {
        type_->set(object_, is_present ? 1 : 0);
    }
}

std::span<float> Property::numbers() const {
    return {static_cast<float*>(object_), kind() == Kind::numbers ? number_count() : 0};
}

std::size_t Property::number_count() const {
    return held_kind() == Kind::numbers ? std::max<std::size_t>(held_by(type_).size, 1) : 0;
}

std::int64_t Property::value() const {
    if (kind() == Kind::flag) {
        return *static_cast<const bool*>(object_) ? 1 : 0;
    }
    return kind() == Kind::whole_number || kind() == Kind::choice ? type_->get(object_) : 0;
}

void Property::set_value(std::int64_t value) const {
    if (kind() == Kind::flag) {
        *static_cast<bool*>(object_) = value != 0;
    } else if (kind() == Kind::choice) {
        type_->set(object_, std::clamp<std::int64_t>(value, 0, std::ssize(type_->names) - 1));
    } else if (kind() == Kind::whole_number) {
        constexpr double exact = 1LL << 53;
        type_->set(object_,
                   static_cast<std::int64_t>(std::clamp(static_cast<double>(value), std::max(type_->limits.min, -exact),
                                                        std::min(type_->limits.max, exact))));
    }
}

std::span<const std::string_view> Property::choices() const { return type_->names; }

std::uint64_t Property::hash() const {
    Hasher hasher;
    if (object_ != nullptr) {
        hash_fields(hasher, *type_, object_);
    }
    return hasher.value();
}

} // namespace crumple
