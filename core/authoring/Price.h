#pragma once

#include "authoring/Explanation.h"
#include "authoring/Surveyor.h"

namespace sf {

/// What a view or a region takes. Memory is in bytes, and `lamps` are the most that cover one spot.
struct Cost {
    std::int64_t drawCalls = 0;
    std::int64_t triangles = 0;
    std::int64_t memory = 0;
    std::int64_t lamps = 0;

    bool operator==(const Cost&) const = default;
};

/// What an edit does to the worst view of it, and to its region.
struct Price {
    struct Line {
        Cost before;
        Cost after;
        Cost limit; ///< 0 where there is none.
    };

    Place view;
    Line ofView;
    std::string region; ///< Empty if it is in none.
    Line ofRegion;
};

/// Prices edits by the census. It keeps what it has built, so each costs about what it changed.
class Pricer {
public:
    /// The views stand round `subject`, and face it. Empty if it was stopped.
    std::optional<Price> priceOf(const WorldPtr& before, const WorldPtr& after, const Box& subject,
                                 const std::string& region, const std::stop_token& stop = {});

private:
    std::unique_ptr<Surveyor> m_before;
    std::unique_ptr<Surveyor> m_after;
};

} // namespace sf
