#include "control/codec.hpp"
#include "io/paths.hpp"

#include <cstring>
#include <string>

namespace crumple::control {
namespace {

Json encode_numbers(const Type& type, const void* object) {
    std::array<float, 4> numbers{};
    std::memcpy(numbers.data(), object, type.size * sizeof(float));
    Json list = Json::list();
    list.items.reserve(type.size);
    for (std::size_t i = 0; i < type.size; ++i) {
        list.add(Json::number(numbers[i]));
    }
    return list;
}

Json encode_list(const Context& context, const Type& type, const void* object, Unset unset) {
    Json list = Json::list();
    list.items.reserve(static_cast<std::size_t>(type.get(object)));
    for (std::int64_t i = 0; i < type.get(object); ++i) {
        list.add(encode(context, type.element_type(), type.element_of(object, i), unset));
    }
    return list;
}

Json encode_record(const Context& context, const Type& type, const void* object, Unset unset) {
    if (is_kept_json(type)) {
        return *static_cast<const Json*>(type.element_of(object, 0));
    }
    Json record = Json::object();
    record.items.reserve(type.fields.size());
    for (const Field& field : type.fields) {
        Json value = encode(context, field.type(), field.in(object), unset);
        if (field.is_file && context.folder) {
            value.text = name_in_folder(*context.folder, value.text);
        }
        if (field.name.empty()) {
            record.items.insert(record.items.end(), std::make_move_iterator(value.items.begin()),
                                std::make_move_iterator(value.items.end()));
        } else if (unset == Unset::null || field.type().kind != Kind::optional || !value.is_null()) {
            record.add(field.name, std::move(value));
        }
    }
    return record;
}

} // namespace

Json encode(const Context& context, const Type& type, const void* object, Unset unset) {
    switch (type.kind) {
    case Kind::boolean: return Json::boolean(*static_cast<const bool*>(object));
    case Kind::integer: return {Json::Kind::number, std::to_string(type.get(object))};
    case Kind::number: return Json::number(*static_cast<const float*>(object));
    case Kind::precise: return Json::number(*static_cast<const double*>(object));
    case Kind::text: return Json::string(*static_cast<const std::string*>(object));
    case Kind::entity: {
        const Entity entity = *static_cast<const Entity*>(object);
        return entity && context.name_entity ? context.name_entity(entity) : Json{};
    }
    case Kind::enumeration: return Json::string(type.names[type.get(object)]);
    case Kind::tuple:
    case Kind::rotation: return encode_numbers(type, object);
    case Kind::optional:
        return type.get(object) != 0 ? encode(context, type.element_type(), type.element_of(object, 0), unset) : Json{};
    case Kind::list: return encode_list(context, type, object, unset);
    case Kind::choice: {
        const Type& held = type.alternatives[type.get(object)]();
        Json tagged = Json::object();
        tagged.add(held.name, encode(context, held, type.element_of(object, 0), unset));
        return tagged;
    }
    case Kind::record: break;
    }
    return encode_record(context, type, object, unset);
}

} // namespace crumple::control
