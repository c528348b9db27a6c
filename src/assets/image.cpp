#include "assets/image.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"

namespace crumple::assets {

Result<Image> decode_image(std::string_view bytes, std::uint64_t& pixels_left) {
    if (bytes.starts_with(png_signature)) {
        return decode_png(bytes, pixels_left);
    }
    if (bytes.starts_with("\xff\xd8\xff")) {
        return decode_jpeg(bytes, pixels_left);
    }
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") {
        return decode_webp(bytes, pixels_left);
    }
    return fail(ErrorCode::model, "", "the image is not PNG, JPEG or WebP; convert it to one of those");
}

Result<Image> decode_image(std::string_view bytes) {
    std::uint64_t pixels_left = std::uint64_t{max_image_side} * max_image_side;
    return decode_image(bytes, pixels_left);
}

const std::array<float, 256>& srgb_levels() {
    static const std::array<float, 256> levels = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            const float value = static_cast<float>(i) / 255;
            table[i] = value <= 0.04045f ? value / 12.92f : math::pow((value + 0.055f) / 1.055f, 2.4f);
        }
        return table;
    }();
    return levels;
}

Result<Image> load_image(const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, read_file(path));
    Result<Image> image = decode_image(bytes);
    if (!image) {
        return fail(image.error().code, "", "'{}': {}", to_utf8(path), image.error().message);
    }
    return image;
}

Result<std::string> encode_png(const Image& image, PngEffort effort) {
    if (image.width == 0 || image.height == 0 || image.width > max_image_side || image.height > max_image_side) {
        return fail(ErrorCode::range, "", "an image's sides must be from 1 to {}, not {} by {}", max_image_side,
                    image.width, image.height);
    }
    if (const std::size_t needed = std::size_t{image.width} * image.height * 4; image.pixels.size() != needed) {
        return fail(ErrorCode::range, "pixels", "an image of {} by {} needs {} bytes, not {}", image.width,
                    image.height, needed, image.pixels.size());
    }
    return compress_png(image, effort);
}

} // namespace crumple::assets

crumple::Status crumple::save_png(const Image& image, const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, assets::encode_png(image));
    return write_file(path, bytes);
}
