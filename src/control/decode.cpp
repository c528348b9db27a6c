#include "control/codec.hpp"
#include "control/scalars.hpp"
#include "core/names.hpp"
#include "io/confinement.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace crumple::control {
namespace {

// A place to decode into.
struct Target {
    const Type* type;
    void* object;
    const void* defaults = nullptr; // Null where there are none but the type's own.
    const Field* field = nullptr;

    Range range() const { return field != nullptr ? field->range : unbounded; }
    Target element(const Type& held, std::size_t index) const {
        return {&held, type->element(object, index), {}, field};
    }
};

// The keys that a record takes, each with the row that it leads to.
struct Keys {
    std::vector<std::string_view> names;
    std::vector<std::size_t> rows;
    std::size_t own = 0; // The rest are those of flattened records.

    explicit Keys(const Type& type) {
        names.reserve(type.fields.size());
        rows.reserve(type.fields.size());
        for (std::size_t row = 0; row < type.fields.size(); ++row) {
            if (!type.fields[row].name.empty()) {
                names.push_back(type.fields[row].name);
                rows.push_back(row);
            }
        }
        own = names.size();
        for (std::size_t row = 0; row < type.fields.size(); ++row) {
            if (type.fields[row].is_flattened) {
                const Keys inner(unwrapped(type.fields[row].type()));
                names.insert(names.end(), inner.names.begin(), inner.names.end());
                rows.resize(names.size(), row);
            }
        }
    }

    // A vehicle and its engine both have an `inertia`. A list is the vehicle's, and one number is the engine's.
    Result<std::size_t> find(const Type& type, const Json& member) const {
        CRUMPLE_TRY_ASSIGN(const std::size_t key, to_index(member.key, names, ErrorCode::unknown_field, "field"));
        if (member.kind != Json::Kind::number || unwrapped(type.fields[rows[key]].type()).kind != Kind::tuple) {
            return key;
        }
        const auto inner = std::find(names.begin() + static_cast<std::ptrdiff_t>(own), names.end(), names[key]);
        return inner == names.end() ? key : static_cast<std::size_t>(inner - names.begin());
    }
};

// What an object says about one row.
struct Given {
    const Json* value = nullptr;
    Json flattened = Json::object();
};

Error given_twice(std::string_view key, std::string_view other) {
    return fail(ErrorCode::duplicate_name, key, "is given twice, also as '{}'", other);
}

Result<std::vector<Given>> sort_into_rows(const Type& type, const Json& json) {
    const Keys keys(type);
    std::vector<Given> given(type.fields.size());
    for (const Json& member : json.items) {
        CRUMPLE_TRY_ASSIGN(const std::size_t key, within(member.key, keys.find(type, member)));
        Given& row = given[keys.rows[key]];
        if (key >= keys.own) {
            row.flattened.items.push_back(member);
        } else if (row.value != nullptr) {
            return given_twice(member.key, row.value->key);
        } else {
            row.value = &member;
        }
    }
    for (const Given& row : given) {
        for (const Json& member : row.flattened.items) {
            if (row.value != nullptr && row.value->find(member.key) != nullptr) {
                return given_twice(member.key, join_path(row.value->key, member.key));
            }
        }
    }
    return given;
}

template <class T, class Value> Status store(const Target& target, Result<Value> value) {
    CRUMPLE_TRY_ASSIGN(*static_cast<T*>(target.object), std::move(value));
    return {};
}

class Decoder {
public:
    explicit Decoder(const Context& context) : context_(&context) {}

    Status value(const Json& json, const Target& target) const {
        const Type& type = *target.type;
        if (is_borrowed_json(type)) {
            *static_cast<const Json**>(target.object) = &json;
            return {};
        }
        if (is_kept_json(type)) {
            *static_cast<Json*>(type.element(target.object, 0)) = json;
            return {};
        }
        if (json.is_null() && target.defaults != nullptr && type.kind != Kind::optional && type.kind != Kind::entity) {
            return reset(target);
        }
        switch (type.kind) {
        case Kind::boolean: return store<bool>(target, to_boolean(json));
        case Kind::integer: return integer(json, target);
        case Kind::number: return store<float>(target, to_float(json, target.range()));
        case Kind::precise: return store<double>(target, to_double(json));
        case Kind::text: return text(json, target);
        case Kind::entity: return store<Entity>(target, entity(json));
        case Kind::enumeration: return enumeration(json, target);
        case Kind::tuple:
        case Kind::rotation: return tuple(json, target);
        case Kind::optional: return optional(json, target);
        case Kind::list: return list(json, target);
        case Kind::choice: return choice(json, target);
        case Kind::record: break;
        }
        Status status = record(json, target);
        if (!status && status.error().code == ErrorCode::range && type.range_error) {
            return Error{*type.range_error, status.error().path, status.error().message};
        }
        return status;
    }

private:
    // The tables cannot copy an object, but writing one out and reading it back is exact.
    static Status reset(const Target& target) {
        const Context none;
        return Decoder(none).value(encode(none, *target.type, target.defaults, Unset::null),
                                   {target.type, target.object});
    }

    static Status integer(const Json& json, const Target& target) {
        const Range limits = target.type->limits;
        const Range allowed{std::max(limits.min, target.range().min), std::min(limits.max, target.range().max)};
        CRUMPLE_TRY_ASSIGN(const std::int64_t number, to_integer(json, allowed));
        target.type->set(target.object, number);
        return {};
    }

    Status text(const Json& json, const Target& target) const {
        CRUMPLE_TRY_ASSIGN(const std::string name, to_text(json));
        const bool is_file = target.field != nullptr && target.field->is_file && context_->folder;
        std::string& held = *static_cast<std::string*>(target.object);
        held = is_file ? name_in_world(*context_->folder, name) : name;
        // Opening it would be refused too, but only after the work, and not at all if the world has read it before.
        return is_file && names_a_file(held) ? check_confinement(to_path(held)) : Status();
    }

    Result<Entity> entity(const Json& json) const {
        if (json.is_null()) {
            return Entity{};
        }
        if (json.kind != Json::Kind::text && json.kind != Json::Kind::number) {
            return wrong_type("an entity's name or id", json);
        }
        if (!context_->find_entity) {
            return fail(ErrorCode::unknown_entity, "", "no entity can be named here");
        }
        return context_->find_entity(json);
    }

    static Status enumeration(const Json& json, const Target& target) {
        if (json.kind != Json::Kind::text) {
            return wrong_type(fmt::format("a name such as \"{}\"", target.type->names.front()), json);
        }
        CRUMPLE_TRY_ASSIGN(const std::size_t index,
                           to_index(json.text, target.type->names, ErrorCode::range, "choice"));
        target.type->set(target.object, static_cast<std::int64_t>(index));
        return {};
    }

    static Status tuple(const Json& json, const Target& target) {
        const std::size_t size = target.type->size;
        const bool is_opaque_color = target.type == &type_of<Color>() && json.items.size() == 3;
        if (json.kind != Json::Kind::list || (json.items.size() != size && !is_opaque_color)) {
            return wrong_type(fmt::format("a list of {} numbers", size), json);
        }
        std::array<float, 4> numbers{0, 0, 0, 1};
        for (std::size_t i = 0; i < json.items.size(); ++i) {
            CRUMPLE_TRY_ASSIGN(numbers[i], to_float(json.items[i]));
        }
        std::memcpy(target.object, numbers.data(), size * sizeof(float));
        return {};
    }

    Status optional(const Json& json, const Target& target) const {
        const Type& type = *target.type;
        const bool was_set = type.get(target.object) != 0;
        if (json.is_null() || !was_set) {
            type.set(target.object, json.is_null() ? 0 : 1);
        }
        if (json.is_null()) {
            return {};
        }
        Target held = target.element(type.element_type(), 0);
        if (target.defaults != nullptr && type.get(target.defaults) != 0) {
            held.defaults = type.element_of(target.defaults, 0);
            CRUMPLE_TRY(was_set ? Status() : reset(held));
        }
        return value(json, held);
    }

    Status list(const Json& json, const Target& target) const {
        // Lua has one spelling for an empty list and an empty object.
        if (json.kind != Json::Kind::list && (!json.is_object() || !json.items.empty())) {
            return wrong_type("a list", json);
        }
        target.type->set(target.object, std::ssize(json.items));
        if (const std::int64_t fixed = target.type->get(target.object); fixed != std::ssize(json.items)) {
            return wrong_type(fmt::format("a list of {} numbers", fixed), json);
        }
        for (std::size_t i = 0; i < json.items.size(); ++i) {
            if (const Status status = value(json.items[i], target.element(target.type->element_type(), i)); !status) {
                return within(fmt::format("[{}]", i), status.error());
            }
        }
        return {};
    }

    Status choice(const Json& json, const Target& target) const {
        const Type& type = *target.type;
        std::vector<std::string_view> tags(type.alternatives.size());
        std::ranges::transform(type.alternatives, tags.begin(), [](auto alternative) { return alternative().name; });
        if (!json.is_object() || json.items.size() != 1) {
            return wrong_type(fmt::format(R"(an object with one key, such as {{"{}": {{…}}}})", tags.front()), json);
        }
        const Json& member = json.items.front();
        CRUMPLE_TRY_ASSIGN(const std::size_t index,
                           within(member.key, to_index(member.key, tags, ErrorCode::unknown_field, type.name)));
        if (const auto chosen = static_cast<std::int64_t>(index); type.get(target.object) != chosen) {
            type.set(target.object, chosen);
        }
        return within(tags[index], value(member, target.element(type.alternatives[index](), 0)));
    }

    Status record(const Json& json, const Target& target) const {
        const Type& type = *target.type;
        const void* const defaults = target.defaults != nullptr ? target.defaults : type.defaults();
        const auto member = [&](const Field& row) {
            return Target{&row.type(), row.member(target.object), row.in(defaults), &row};
        };
        if (!json.is_object()) {
            const auto shorthand = std::ranges::find_if(type.fields, &Field::is_shorthand);
            return shorthand == type.fields.end() || json.is_null() ? wrong_type("an object", json)
                                                                    : value(json, member(*shorthand));
        }
        CRUMPLE_TRY_ASSIGN(const std::vector<Given> given, sort_into_rows(type, json));
        for (std::size_t i = 0; i < given.size(); ++i) {
            CRUMPLE_TRY(row(given[i], member(type.fields[i])));
        }
        return {};
    }

    Status row(const Given& given, const Target& target) const {
        const Field& field = *target.field;
        if (field.is_required && (given.value == nullptr || given.value->is_null())) {
            return fail(ErrorCode::missing_field, field.name, "is missing");
        }
        if (given.value != nullptr) {
            CRUMPLE_TRY(within(field.name, value(*given.value, target)));
        }
        return field.name.empty() || !given.flattened.items.empty() ? value(given.flattened, target) : Status();
    }

    const Context* context_;
};

} // namespace

const Type& unwrapped(const Type& type) {
    const Type* held = &type;
    while (held->kind == Kind::optional || (is_kept_json(*held) && held->element_type != nullptr)) {
        held = &held->element_type();
    }
    return *held;
}

Status decode(const Context& context, const Json& json, const Type& type, void* object, const void* defaults) {
    return Decoder(context).value(json, {&type, object, defaults});
}

} // namespace crumple::control

const crumple::Type& crumple::describe(Tag<Json>) {
    static const Type type{.element = [](void* json, std::size_t) { return json; }};
    return type;
}
