#include "sheet.hpp"

#include "core/error.hpp"
#include "io/file.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <imstb_truetype.h>

#include <algorithm>

namespace crumple::gallery {
namespace {

constexpr std::size_t label_height = 34, gutter = 4; // pixels
constexpr std::uint8_t backdrop = 24;

std::size_t byte_at(const Image& image, std::size_t x, std::size_t y) { return 4 * (y * image.width + x); }

/// In white, from the left end of its baseline.
void write_label(Image& sheet, const stbtt_fontinfo& font, std::string_view text, std::size_t x, std::size_t baseline) {
    const float scale = stbtt_ScaleForPixelHeight(&font, 0.65f * label_height);
    auto pen = static_cast<float>(x);
    for (const char letter : text) {
        int width = 0, height = 0, left = 0, top = 0, advance = 0;
        unsigned char* const glyph =
            stbtt_GetCodepointBitmap(&font, scale, scale, letter, &width, &height, &left, &top);
        for (int i = 0; i < width * height; ++i) {
            const auto column = static_cast<std::size_t>(std::lround(pen) + left + i % width);
            const std::size_t row = baseline + static_cast<std::size_t>(top + i / width);
            if (column < sheet.width && glyph[i] > backdrop) {
                std::fill_n(&sheet.pixels[byte_at(sheet, column, row)], 3, glyph[i]);
            }
        }
        stbtt_FreeBitmap(glyph, nullptr);
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        pen += scale * static_cast<float>(advance);
    }
}

} // namespace

Image halved(const Image& image) {
    Image half{image.width / 2, image.height / 2};
    half.pixels.resize(byte_at(half, 0, half.height));
    for (std::size_t i = 0; i < half.pixels.size(); ++i) {
        const std::size_t top = byte_at(image, 2 * (i / 4 % half.width), 2 * (i / 4 / half.width)) + i % 4;
        const std::size_t bottom = top + byte_at(image, 0, 1);
        const std::vector<std::uint8_t>& bytes = image.pixels;
        half.pixels[i] =
            static_cast<std::uint8_t>((bytes[top] + bytes[top + 4] + bytes[bottom] + bytes[bottom + 4] + 2) / 4);
    }
    return half;
}

Result<Image> make_sheet(std::span<const Tile> tiles, std::size_t columns, const std::filesystem::path& font) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, read_file(font));
    stbtt_fontinfo letters{};
    if (stbtt_InitFont(&letters, reinterpret_cast<const unsigned char*>(bytes.data()), 0) == 0) {
        return fail(ErrorCode::file, "", "'{}' is no TrueType font", font.string());
    }
    const std::size_t width = tiles[0].picture.width + gutter;
    const std::size_t height = tiles[0].picture.height + label_height;
    Image sheet{static_cast<std::uint32_t>(columns * width - gutter),
                static_cast<std::uint32_t>((tiles.size() + columns - 1) / columns * height)};
    sheet.pixels.resize(byte_at(sheet, 0, sheet.height), backdrop);
    for (std::size_t alpha = 3; alpha < sheet.pixels.size(); alpha += 4) {
        sheet.pixels[alpha] = 255;
    }
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const auto& [label, picture] = tiles[i];
        const std::size_t x = i % columns * width;
        const std::size_t y = i / columns * height + label_height;
        write_label(sheet, letters, label, x + 2 * gutter, y - 2 * gutter);
        for (std::size_t row = 0; row < picture.height; ++row) {
            std::copy_n(&picture.pixels[byte_at(picture, 0, row)], 4 * picture.width,
                        &sheet.pixels[byte_at(sheet, x, y + row)]);
        }
    }
    return sheet;
}

} // namespace crumple::gallery
