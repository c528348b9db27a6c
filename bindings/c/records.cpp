#include "records.hpp"

namespace crumple::c {
namespace {

// Larger than any struct, and smaller than most uninitialised values.
constexpr std::uint32_t largest_size = 4096;

} // namespace

Status read_entities(const CrumpleEntity* handles, std::uint32_t count, std::string_view argument,
                     std::vector<Entity>& entities) {
    if (count > 0) {
        CRUMPLE_TRY(check_pointer(handles, argument));
    }
    entities.resize(count);
    std::ranges::transform(std::span(handles, count), entities.begin(), entity_of);
    return {};
}

Error at_element(std::string_view argument, std::size_t index, const Error& error) {
    return within(std::string(argument) + '[' + std::to_string(index) + ']', error);
}

Status check_size(std::uint32_t size, std::size_t alignment, std::string_view path) {
    if (size == 0 || size > largest_size || size % alignment != 0) {
        return fail(code_of(CRUMPLE_E_ARGUMENT), path, "is {}; set it to the sizeof of the struct", size);
    }
    return {};
}

Result<std::uint32_t> stride_of(const void* items, std::string_view argument) {
    if (!items) {
        return null_argument(argument);
    }
    std::uint32_t size = 0;
    std::memcpy(&size, items, sizeof size);
    // A struct that has gained a handle since the caller was built had the alignment of its size.
    CRUMPLE_TRY(within(argument, check_size(size, alignof(std::uint32_t), "size")));
    return size;
}

Status check_unknown_fields(std::span<const std::byte> item, std::size_t known) {
    if (std::ranges::any_of(item.subspan(known), [](std::byte each) { return each != std::byte{}; })) {
        return fail(ErrorCode::version, "",
                    "sets a field that Crumple {} lacks; leave it zero, or load a newer library", crumple_version());
    }
    return {};
}

} // namespace crumple::c
