#pragma once

#include "protocol/Messages.h"
#include "store/Sql.h"

namespace sf {

struct OrderResult {
    message::Outcome outcome;
    std::vector<message::Listed> accounts;
};

/// Carries an order out in the database, and tells the servers. `by` is the role of whoever gave
/// it, who can act only on those below them. It is empty for the command line, which can do
/// anything.
OrderResult carryOut(Sql& sql, const message::Order& order, std::optional<AccountRole> by,
                     std::size_t mostListed = message::Listed::kMost);

} // namespace sf
