#pragma once

#include "protocol/Messages.h"

namespace sf {

/// What a room has told the player in words: its notices, and its answers to orders. Whoever shows
/// them watches the counts.
class RoomNews {
public:
    void take(const message::ToClient& section)
    {
        if (const auto* notice = std::get_if<message::Notice>(&section)) {
            m_notice = notice->text;
            ++m_notices;
        } else if (const auto* listed = std::get_if<message::Listed>(&section)) {
            if (m_arriving.size() < message::Listed::kMost)
                m_arriving.push_back(*listed);
        } else if (const auto* outcome = std::get_if<message::Outcome>(&section)) {
            if (outcome->verb == message::Order::Verb::List) {
                m_accounts = std::exchange(m_arriving, {});
                m_listing = *outcome;
                ++m_listings;
            } else {
                m_outcome = *outcome;
                ++m_outcomes;
            }
        }
    }

    // Each is the latest.
    const std::string& notice() const { return m_notice; }
    const message::Outcome& outcome() const { return m_outcome; }
    const message::Outcome& listing() const { return m_listing; }
    const std::vector<message::Listed>& accounts() const { return m_accounts; }

    int notices() const { return m_notices; }
    int outcomes() const { return m_outcomes; }
    int listings() const { return m_listings; }

private:
    std::string m_notice;
    message::Outcome m_outcome;
    message::Outcome m_listing;
    std::vector<message::Listed> m_accounts;
    std::vector<message::Listed> m_arriving;
    int m_notices = 0;
    int m_outcomes = 0;
    int m_listings = 0;
};

} // namespace sf
