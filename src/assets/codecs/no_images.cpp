#include "assets/codecs/images.hpp"
#include "core/error.hpp"

namespace crumple::assets {
namespace {

Error no_codec(std::string_view format) {
    return fail(ErrorCode::unsupported, "", "this build has no {} codec; use one with CRUMPLE_WITH_IMAGES", format);
}

} // namespace

Result<Image> decode_png(std::string_view /*bytes*/, std::uint64_t& /*pixels_left*/) { return no_codec("PNG"); }
Result<Image> decode_jpeg(std::string_view /*bytes*/, std::uint64_t& /*pixels_left*/) { return no_codec("JPEG"); }
Result<Image> decode_webp(std::string_view /*bytes*/, std::uint64_t& /*pixels_left*/) { return no_codec("WebP"); }
Result<std::string> compress_png(const Image& /*image*/, PngEffort /*effort*/) { return no_codec("PNG"); }

} // namespace crumple::assets
