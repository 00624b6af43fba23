#include "geometry/Lettering.h"

#include <cctype>
#include <ranges>

namespace sf {
namespace {

constexpr Vec2 kGlyphSize{4, 6};
constexpr float kAdvance = 6;
constexpr float kPenWidth = 1.05F;

struct Glyph {
    char character;
    std::string_view lines; ///< Each word is a polyline, with two digits a point: x, y.
};

// clang-format off
constexpr std::array<Glyph, 48> kGlyphs{{
    {'A', "002640 1232"},         {'B', "00063645443303 3342413000"}, {'C', "4536160501103041"},
    {'D', "00063645413000"},      {'E', "46060040 0333"},             {'F', "460600 0333"},
    {'G', "45361605011030414323"}, {'H', "0006 4046 0343"},           {'I', "2026 1030 1636"},
    {'J', "4641301001"},          {'K', "0006 461340 0313"},          {'L', "060040"},
    {'M', "0006224640"},          {'N', "00064046"},                  {'O', "100105163645413010"},
    {'P', "00063645443303"},      {'Q', "100105163645413010 2240"},   {'R', "00063645443303 2340"},
    {'S', "453616050413334241301001"}, {'T', "0646 2620"},            {'U', "060110304146"},
    {'V', "062046"},              {'W', "0610243046"},                {'X', "0046 0640"},
    {'Y', "062346 2320"},         {'Z', "06460040"},                  {'0', "100105163645413010"},
    {'1', "152620 1030"}, {'2', "05163645440040"}, {'3', "0516364544334241301001 2333"},
    {'4', "30360242"},            {'5', "460604344341301001"},        {'6', "36160501103041423303"},
    {'7', "064610"},              {'8', "13040516364544331302011030414233"},
    {'9', "10304145361605041343"}, {' ', ""},                         {'.', "2020"},
    {',', "2110"},                {':', "2121 2424"},                 {'!', "2622 2020"},
    {'?', "05163645442322 2020"}, {'\'', "2624"},                     {'-', "1333"},
    {'+', "0343 2125"},           {'/', "1036"},                      {'<', "250321 0343"},
    {'>', "254321 0343"},
}};
// clang-format on

const Glyph* glyphOf(char character)
{
    const int capital = std::toupper(static_cast<unsigned char>(character));
    const auto* found = std::ranges::find(kGlyphs, capital, &Glyph::character);
    return found == kGlyphs.end() ? nullptr : found;
}

/// A rectangle that reaches a little past both ends, so that strokes join without notches.
Polygon stroke(Vec2 from, Vec2 to, float pen)
{
    const Vec2 along = (from == to ? Vec2(1, 0) : glm::normalize(to - from)) * (pen / 2);
    const Vec2 left{-along.y, along.x};
    const Vec2 cap = along * 0.8F;
    return {
        {from - cap - left, 0}, {to + cap - left, 0}, {to + cap + left, 0}, {from - cap + left, 0}};
}

} // namespace

std::optional<std::size_t> firstUnletterable(std::string_view text)
{
    const auto* found = std::ranges::find(text, nullptr, glyphOf);
    return found == text.end() ? std::nullopt : std::optional<std::size_t>(found - text.begin());
}

std::vector<Polygon> lettering(std::string_view text, Vec2 size)
{
    const float width = kAdvance * (text.size() - 1) + kGlyphSize.x;
    const float tall = size.y / (kGlyphSize.y + kPenWidth);
    const Vec2 unit{std::min(tall, size.x / (width + kPenWidth)), tall};
    const float pen = kPenWidth * glm::mix(unit.x, unit.y, 0.3F);

    std::vector<Polygon> strokes;
    Vec2 origin{-width / 2, kPenWidth / 2};
    for (const char character : text) {
        for (const auto line : glyphOf(character)->lines | std::views::split(' ')) {
            const auto point = [&](std::size_t at) {
                return (origin + Vec2(line[at] - '0', line[at + 1] - '0')) * unit;
            };
            for (std::size_t at = 2; at < line.size(); at += 2)
                strokes.push_back(stroke(point(at - 2), point(at), pen));
        }
        origin.x += kAdvance;
    }
    return strokes;
}

} // namespace sf
