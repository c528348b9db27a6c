#include "values.hpp"

#include "control/document.hpp"
#include "core/error.hpp"

#include <fmt/format.h>

namespace crumple::python {
namespace {

namespace nb = nanobind;

constexpr int deepest = 64;

nb::object checked(PyObject* made) {
    if (made == nullptr) {
        throw nb::python_error();
    }
    return nb::steal(made);
}

// A file's name need not be UTF-8. Python holds its other bytes as surrogates, and they pass both ways unchanged.
constexpr const char* other_bytes = "surrogateescape";

std::string to_utf8(nb::handle text) {
    const auto bytes = nb::borrow<nb::bytes>(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", other_bytes)));
    return {bytes.c_str(), bytes.size()};
}

nb::object from_utf8(std::string_view text) {
    return checked(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), other_bytes));
}

// JSON takes many times an array's memory, so a length is checked before anything is copied.
Status check_list(const std::string& key, std::size_t length) {
    return control::check_length({std::span(&key, 1), false, length});
}

/// In all its dimensions.
std::size_t size_of_array(nb::handle array) {
    const nb::object size = nb::getattr(array, "size", nb::none());
    return nb::isinstance<nb::int_>(size) ? nb::cast<std::size_t>(size) : nb::len_hint(array);
}

/// `key` is its name in a mapping.
Result<Json> convert(nb::handle value, int depth, const std::string& key = {});

Result<Json> convert_sequence(nb::handle sequence, int depth) {
    Json list = Json::list();
    for (const nb::handle element : sequence) {
        Result<Json> item = convert(element, depth + 1);
        if (!item) {
            return within(fmt::format("[{}]", list.items.size()), item.error());
        }
        list.add(*std::move(item));
    }
    return list;
}

Result<Json> convert_mapping(nb::handle mapping, int depth) {
    CRUMPLE_TRY(control::check_length({{}, true, nb::len_hint(mapping)}));
    Json object = Json::object();
    for (const nb::handle key : mapping) {
        if (!nb::isinstance<nb::str>(key)) {
            return fail(ErrorCode::type, "", "its keys must be text, not {}", to_utf8(nb::repr(key)));
        }
        const std::string name = to_utf8(key);
        CRUMPLE_TRY_ASSIGN(Json member, within(name, convert(nb::object(mapping[key]), depth + 1, name)));
        object.add(name, std::move(member));
    }
    return object;
}

Result<Json> convert(nb::handle value, int depth, const std::string& key) {
    if (depth > deepest) {
        return fail(ErrorCode::capacity, "", "is nested more than {} deep; does it contain itself?", deepest);
    }
    if (value.is_none()) {
        return Json{};
    }
    if (nb::isinstance<nb::bool_>(value)) {
        return Json::boolean(value.is(nb::bool_(true)));
    }
    if (nb::isinstance<nb::int_>(value)) {
        return Json{Json::Kind::number, to_utf8(nb::repr(nb::int_(value)))};
    }
    if (nb::isinstance<nb::float_>(value)) {
        // NaN stays a number, for its field to refuse.
        return Json{Json::Kind::number, fmt::to_string(nb::cast<double>(value))};
    }
    if (nb::isinstance<nb::str>(value)) {
        return Json::string(to_utf8(value));
    }
    if (nb::isinstance<nb::list>(value) || nb::isinstance<nb::tuple>(value)) {
        CRUMPLE_TRY(check_list(key, nb::len(value)));
        return convert_sequence(value, depth);
    }
    if (nb::hasattr(value, "keys")) {
        return convert_mapping(value, depth);
    }
    if (nb::hasattr(value, "tolist")) {
        CRUMPLE_TRY(check_list(key, size_of_array(value)));
        return convert(value.attr("tolist")(), depth + 1);
    }
    if (nb::hasattr(value, "__fspath__")) {
        return convert(value.attr("__fspath__")(), depth + 1);
    }
    return fail(ErrorCode::type, "", "must be a number, text, list, array or dict, not {}",
                to_utf8(nb::inst_name(value)));
}

} // namespace

Result<Json> from_python(nb::handle value) { return convert(value, 0); }

nb::object to_python(const Json& json) { return nb::module_::import_("json").attr("loads")(from_utf8(to_line(json))); }

void raise(const Error& error) {
    const nb::object type = nb::module_::import_("crumple._error").attr("Error");
    const nb::object raised = type(from_utf8(to_string(error.code)), from_utf8(error.path), from_utf8(error.message));
    PyErr_SetObject(type.ptr(), raised.ptr());
    throw nb::python_error();
}

} // namespace crumple::python
