#pragma once

#include "base/Text.h"
#include "geometry/Mesh.h"

namespace sf {

struct Dye {
    std::string_view name; ///< Settings files know it by this.
    std::uint32_t hex;
};

inline constexpr std::array<Dye, 10> kCloths{{{"poppy", 0xD9563C},
                                              {"marigold", 0xE8963A},
                                              {"straw", 0xEBC96E},
                                              {"moss", 0x7F9A4E},
                                              {"teal", 0x3B9A94},
                                              {"sky", 0x6FA6D6},
                                              {"navy", 0x3D566E},
                                              {"plum", 0x8A568C},
                                              {"rose", 0xE59AA6},
                                              {"cream", 0xF6E7C1}}};
inline constexpr std::array<Dye, 5> kSkins{{{"peach", 0xF0C19A},
                                            {"fair", 0xF8DCC4},
                                            {"tan", 0xD39B6A},
                                            {"bronze", 0xA66B42},
                                            {"umber", 0x70452C}}};
inline constexpr std::array<Dye, 5> kHairs{{{"chestnut", 0x6A4129},
                                            {"black", 0x2B2523},
                                            {"ginger", 0xB85F2A},
                                            {"blond", 0xDDB867},
                                            {"silver", 0xCFCFCB}}};

/// The colours of a figure.
struct Look {
    enum Part : std::uint8_t { Coat, Trousers, Scarf, Hat, Skin, Hair };
    static constexpr std::array<std::string_view, 6> kPartNames{"coat", "trousers", "scarf",
                                                                "hat",  "skin",     "hair"};
    static constexpr std::array<std::span<const Dye>, 6> kChoices{kCloths, kCloths, kCloths,
                                                                  kCloths, kSkins,  kHairs};

    std::array<std::uint8_t, kChoices.size()> chosen{0, 6, 9, 2, 0, 0};

    static Look drawn(Random& random)
    {
        Look look;
        for (std::size_t part = 0; part < kChoices.size(); ++part)
            look.chosen[part] = static_cast<std::uint8_t>(random.below(kChoices[part].size()));
        return look;
    }

    /// Does nothing if the part has no dye of that name.
    void choose(std::size_t part, std::string_view name)
    {
        chosen[part] = numberNamed<std::uint8_t>(kChoices[part], name).value_or(chosen[part]);
    }

    const Dye& dye(std::size_t part) const { return kChoices[part][chosen[part]]; }
    bool operator==(const Look&) const = default;
};

} // namespace sf
