#include "store/Moderation.h"

#include "base/Counted.h"
#include "net/TokenProof.h"
#include "store/AccountTable.h"
#include "store/Names.h"
#include "store/Secrets.h"

#include <QJsonArray>

namespace sf {
namespace {

using Verb = message::Order::Verb;

constexpr double kDay = 86'400;

class Moderation {
public:
    Moderation(Sql& sql, const message::Order& order, std::optional<AccountRole> by,
               OrderResult& result)
        : m_sql(sql), m_order(order), m_by(by), m_result(result)
    {
    }

    /// Gives a sentence that says what was done, or why not.
    Result<std::string> run(std::size_t mostListed)
    {
        if (m_by && (m_order.verb == Verb::MakeHost ||
                     (m_order.verb >= Verb::Promote && m_by < AccountRole::Host)))
            return std::unexpected(m_order.verb == Verb::MakeHost
                                       ? "Only the server's command line can make a host."
                                       : "Only a host can do that.");
        if (m_order.verb == Verb::List)
            return list(mostListed);
        if (m_order.verb == Verb::Prune)
            return prune();
        Result<std::string> said;
        m_sql.transact([&] {
            if (m_order.verb == Verb::Invite)
                said = invite();
            else if (m_order.verb == Verb::Restrict || m_order.verb == Verb::Unrestrict)
                said = restrict(m_order.verb == Verb::Restrict);
            else
                said = findTarget().and_then([this](const SqlRow& row) { return actOn(row); });
            // A server logs the orders of its own players itself.
            m_sql.publish({{"changed", said && !m_by ? stringOf(*said) : QString()}});
        });
        return said;
    }

private:
    std::string online() const
    {
        return formatted("coalesce(server, 0) IN (SELECT id FROM {} AS live)",
                         m_sql.dialect().liveServers);
    }

    std::string list(std::size_t most)
    {
        const double now = wallTime();
        for (const SqlRow& row : m_sql.query(
                 formatted(
                     "SELECT id, name, role, muted, CASE WHEN {} THEN 1 ELSE 0 END AS here,"
                     " banned_until, allowed, seen FROM accounts WHERE $1 = '' OR id = $3 OR"
                     " replace(coalesce(name_key, lower(name)), $1, '') <>"
                     " coalesce(name_key, lower(name)) ORDER BY here DESC, seen DESC LIMIT $2",
                     online()),
                 nameKeyOf(m_order.who), most, numberIn(m_order.who)))
            m_result.accounts.push_back(
                {row.whole(0),
                 row.text(1),
                 {std::min(AccountRole{row.whole<std::uint8_t>(2)}, AccountRole::Host),
                  row.flag(3)},
                 row.flag(4),
                 row.number(5) > now,
                 row.flag(6),
                 static_cast<std::uint32_t>(
                     std::clamp<double>(now - row.number(7).value_or(0), 0, UINT32_MAX))});
        const int all = m_sql.row("SELECT accounts FROM room").whole<int>(0);
        return std::cmp_equal(all, m_result.accounts.size())
                   ? counted(all, "account") + '.'
                   : formatted("{} of {}.", m_result.accounts.size(), counted(all, "account"));
    }

    /// A few at a time, so that no server waits long for the tables.
    Result<std::string> prune()
    {
        if (m_order.days == 0)
            return std::unexpected("Say after how many days away an account is deleted.");
        int deleted = 0;
        // A server's saves wait behind an order that is given in the game.
        const int most = m_by ? 10'000 : INT_MAX;
        for (bool more = true; more && deleted < most;) {
            QJsonArray ids;
            m_sql.transact([&] {
                for (const SqlRow& row : m_sql.query(
                         formatted("SELECT id FROM accounts WHERE seen < $1 AND banned_until < $2"
                                   " AND role = 0 AND allowed = 0 AND NOT {} LIMIT 2000 {}",
                                   online(), m_sql.dialect().locking),
                         wallTime() - m_order.days * kDay, wallTime()))
                    ids << row.whole<qint64>(0);
                AccountTable::erase(m_sql, ids);
            });
            deleted += static_cast<int>(ids.size());
            more = !ids.isEmpty();
        }
        return formatted("Deleted {} not seen for {}.{}", counted(deleted, "account"),
                         counted(m_order.days, "day"),
                         deleted < most ? "" : " Prune again for the rest.");
    }

    Result<std::string> invite()
    {
        if (m_order.who.empty() || numberIn(m_order.who) != 0)
            return std::unexpected("An invitation needs a name.");
        if (!m_sql.query("SELECT 1 FROM accounts WHERE name_key = $1", nameKeyOf(m_order.who))
                 .empty())
            return std::unexpected(
                formatted("The name {} is taken. Allow or recover that account.", m_order.who));
        const std::string code = newCode();
        const std::optional<AccountId> id = AccountTable::create(m_sql, code);
        if (!id)
            return std::unexpected("The room has as many accounts as it can keep.");
        AccountTable::takeName(m_sql, *id, m_order.who);
        m_sql.query("UPDATE accounts SET allowed = 1 WHERE id = $1", *id);
        m_result.outcome.code = code;
        return formatted("{} can join with this code.", m_order.who);
    }

    std::string restrict(bool on)
    {
        m_sql.query("UPDATE room SET restricted = $1", on);
        if (!on)
            return "Anyone may join.";
        m_sql.query(formatted("UPDATE accounts SET allowed = 1 WHERE {}", online()));
        return "Only those on the allow-list may join. Everyone who is here now is on it.";
    }

    /// Its id, name, role and whether it is online.
    Result<SqlRow> findTarget()
    {
        const std::string& who = m_order.who;
        const AccountId number = numberIn(who);
        const std::string query = formatted(
            "SELECT id, name, role, CASE WHEN {} THEN 1 ELSE 0 END FROM accounts WHERE {} = $1",
            online(), number > 0 ? "id" : "name_key");
        const Sql::Rows rows =
            number > 0 ? m_sql.query(query, number) : m_sql.query(query, nameKeyOf(who));
        if (rows.empty())
            return std::unexpected(formatted("There is no account \"{}\".", who));
        const SqlRow& row = rows.front();
        if (m_by && AccountRole{row.whole<std::uint8_t>(2)} >= *m_by)
            return std::unexpected(
                formatted("{} ranks as high as you do, or higher.", row.text(1)));
        return row;
    }

    Result<std::string> actOn(const SqlRow& row)
    {
        constexpr double kForGood = 1e15;
        const AccountId id = row.whole(0);
        const std::string& name = row.text(1);
        const auto set = [&](const char* column, const auto& value, std::string_view outcome) {
            m_sql.query(formatted("UPDATE accounts SET {} = $2 WHERE id = $1", column), id, value);
            return formatted("{} {}.", name, outcome);
        };
        const auto sendOut = [&](const std::string& reason) {
            m_sql.publish({{"kick", qint64{id}}, {"reason", stringOf(reason)}});
        };
        switch (m_order.verb) {
        case Verb::Kick:
            if (!row.flag(3))
                return std::unexpected(name + " is not here.");
            sendOut(m_order.reason);
            return name + " is sent out.";
        case Verb::Ban:
            set("ban_reason", m_order.reason, {});
            return m_order.days == 0 ? set("banned_until", kForGood, "is banned")
                                     : set("banned_until", wallTime() + m_order.days * kDay,
                                           "is banned for " + counted(m_order.days, "day"));
        case Verb::Unban:
            return set("banned_until", 0, "is not banned");
        case Verb::Mute:
            return set("muted", 1, "is muted");
        case Verb::Unmute:
            return set("muted", 0, "may speak");
        case Verb::Allow:
            return set("allowed", 1, "is on the allow-list");
        case Verb::Disallow:
            return set("allowed", 0, "is off the allow-list");
        case Verb::Promote:
            return set("role", std::to_underlying(AccountRole::Moderator), "is a moderator");
        case Verb::Demote:
            return set("role", std::to_underlying(AccountRole::Player), "is a player");
        case Verb::MakeHost:
            return set("role", std::to_underlying(AccountRole::Host), "is a host");
        default:
            sendOut("this account has been given a new code");
            return set("token_hash", hashOf(m_result.outcome.code = newCode()),
                       "can join with this code, and no longer with their old token");
        }
    }

    Sql& m_sql;
    const message::Order& m_order;
    std::optional<AccountRole> m_by;
    OrderResult& m_result;
};

} // namespace

OrderResult carryOut(Sql& sql, const message::Order& order, std::optional<AccountRole> by,
                     std::size_t mostListed)
{
    OrderResult result{{.verb = order.verb}};
    const Result<std::string> said = Moderation(sql, order, by, result).run(mostListed);
    result.outcome.done = said.has_value();
    result.outcome.text = said ? *said : said.error();
    result.outcome.restricted = sql.row("SELECT restricted FROM room").flag(0);
    return result;
}

} // namespace sf
