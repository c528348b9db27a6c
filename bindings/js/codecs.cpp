// Borrows the image codecs of src/codecs.ts, which the module would otherwise have to carry.
#include "assets/codecs/host.hpp"
#include "assets/image.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "io/json.hpp"

#include <emscripten/em_js.h>
#include <fmt/format.h>

#include <cstring>

// An answer comes in two calls, since its size is not known before. A refusal's is that of its message, negated.
// clang-format off
EM_JS(int, ask_for_answer, (const char* request, const char* bytes, std::size_t size), {
    return Module["codecs"].ask(request, bytes, size);
})
EM_JS(void, take_answer, (char* place), { Module["codecs"].take(place); })
// clang-format on

namespace crumple::js {
namespace {

Result<std::string> ask(const Json& request, std::string_view bytes) {
    const int size = ask_for_answer(to_line(request).c_str(), bytes.data(), bytes.size());
    std::string answer(std::abs(size), '\0');
    take_answer(answer.data());
    if (size < 0) {
        return fail(ErrorCode::unsupported, "", "{}", answer);
    }
    return answer;
}

Json request_to(std::string_view job) { return Json::object().add("job", Json::string(job)); }
Json whole(std::uint32_t value) { return Json::number(static_cast<double>(value)); }

/// The answer is the width, the height and then the pixels.
Result<Image> decode_image(std::string_view bytes, std::uint64_t& pixels_left) {
    Hasher key;
    key.add_all(bytes);
    CRUMPLE_TRY_ASSIGN(const std::string answer,
                       ask(request_to("decode").add("key", Json::string(fmt::format("{:x}", key.value()))), bytes));
    std::array<std::uint32_t, 2> sides{};
    std::memcpy(sides.data(), answer.data(), sizeof sides);
    const auto [width, height] = sides;
    const std::uint64_t pixels = std::uint64_t{width} * height;
    if (std::max(width, height) > assets::max_image_side || pixels > pixels_left) {
        return fail(ErrorCode::capacity, "", "the image is {} by {}, which is more than is allowed; scale it down",
                    width, height);
    }
    pixels_left -= pixels;
    return Image{width, height, {answer.begin() + sizeof sides, answer.end()}};
}

Result<std::string> compress_png(const Image& image) {
    return ask(request_to("encode").add("width", whole(image.width)).add("height", whole(image.height)),
               {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()});
}

[[gnu::constructor]] void borrow_codecs() { assets::host_codecs = {decode_image, compress_png}; }

} // namespace
} // namespace crumple::js
