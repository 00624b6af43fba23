#include "play/AccountsDialog.h"

#include "base/Counted.h"
#include "text/PlainText.h"
#include "widgets/Dialogs.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QSpinBox>

namespace sf {
namespace {

QString standingText(const message::Listed& account)
{
    QStringList words{capitalised(nameIn(kRoleNames, account.standing.role))};
    for (const auto& [holds, word] : {std::pair(account.allowed, tr("allowed")),
                                      {account.standing.muted, tr("muted")},
                                      {account.banned, tr("banned")}}) {
        if (holds)
            words << word;
    }
    return words.join(", ");
}

QPushButton* addPlainButton(QBoxLayout& row, const QString& text, const QString& tip)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    button->setToolTip(tip);
    row.addWidget(button);
    return button;
}

} // namespace

AccountsDialog::AccountsDialog(Commands commands, QWidget& window)
    : QDialog(&window),
      m_commands(commands),
      m_table(new Table(
          "Accounts",
          {Table::figures(tr("Number"), "1,000,000", tr("It is never given twice")),
           Table::text(tr("Name")),
           {tr("Standing"), tr("Moderator, allowed, muted, banned"), Qt::AlignLeft,
            tr("What they may do")},
           Table::figures(tr("Seen"), tr("000 minutes ago"), tr("When they were last here"))}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Accounts"));
    m_search->setPlaceholderText(tr("Part of a name"));
    m_search->setAccessibleName(tr("Search"));
    m_search->setMaxLength(kLongestName);
    m_search->setClearButtonEnabled(true);
    m_table->setPlaceholder(tr("No account matches."));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setMinimumHeight(m_table->heightFor(11));
    for (QLabel* label : {m_count, m_status})
        label->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* top = new QHBoxLayout;
    top->addWidget(m_search, 1);
    top->addWidget(m_count);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(top);
    layout->addWidget(m_table, 1);
    layout->addLayout(makeAccountButtons());
    layout->addWidget(m_status);
    layout->addLayout(makeRoomButtons());
    resize(42 * fontMetrics().height(), sizeHint().height());

    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &AccountsDialog::fitButtons);
    connect(&m_listAgain, &QTimer::timeout, this, [this] {
        m_commands.order({Verb::List, m_search->text().toStdString()});
        m_listAgain.start(std::chrono::seconds(3));
    });
    connect(m_search, &QLineEdit::textChanged, this,
            [this] { m_listAgain.start(std::chrono::milliseconds(250)); });
    connect(&m_poll, &QTimer::timeout, this, &AccountsDialog::poll);
    m_listAgain.start(0);
    m_poll.start(std::chrono::milliseconds(100));
    fitButtons();
}

QLayout* AccountsDialog::makeAccountButtons()
{
    using message::Listed;
    auto* row = new QHBoxLayout;
    const auto add = [&](std::array<std::pair<Verb, QString>, 2> sides, const QString& tip,
                         const std::function<bool(const Listed&)>& inForce) {
        QPushButton* button = addPlainButton(*row, sides[0].second, tip);
        connect(button, &QPushButton::clicked, this, [=, this] {
            if (selected())
                act(sides[inForce(*selected())].first);
        });
        m_switches.push_back({button, sides, inForce});
        return button;
    };
    const auto never = [](const Listed&) { return false; };
    add({{{Verb::Kick, tr("&Kick…")}}}, tr("Send them out. They may come back"), never);
    add({{{Verb::Ban, tr("&Ban…")}, {Verb::Unban, tr("Un&ban")}}},
        tr("Keep them out, and new players from their address"), &Listed::banned);
    add({{{Verb::Mute, tr("&Mute")}, {Verb::Unmute, tr("Un&mute")}}}, tr("For everyone"),
        [](const Listed& it) { return it.standing.muted; });
    add({{{Verb::Allow, tr("&Allow")}, {Verb::Disallow, tr("Dis&allow")}}},
        tr("Put them on the allow-list, or take them off"), &Listed::allowed);
    m_forHosts.push_back(
        add({{{Verb::Promote, tr("Pr&omote")}, {Verb::Demote, tr("Dem&ote")}}},
            tr("A moderator can kick, ban, mute and allow players"),
            [](const Listed& it) { return it.standing.role != AccountRole::Player; }));
    m_forHosts.push_back(add({{{Verb::Recover, tr("&Recover…")}}},
                             tr("Make a new code, for someone who has lost their token"), never));
    return row;
}

QLayout* AccountsDialog::makeRoomButtons()
{
    auto* row = new QHBoxLayout;
    row->addWidget(m_restricted);
    row->addStretch();
    QPushButton* invite = addPlainButton(*row, tr("&Invite…"), tr("Make an account for a friend"));
    QPushButton* prune =
        addPlainButton(*row, tr("&Prune…"), tr("Delete accounts that are long unused"));
    m_forHosts.append_range(std::array<QWidget*, 3>{m_restricted, invite, prune});
    connect(m_restricted, &QCheckBox::clicked, this,
            [this](bool on) { give({on ? Verb::Restrict : Verb::Unrestrict}); });
    connect(invite, &QPushButton::clicked, this, [this] {
        ask(tr("Invite"), tr("You get a code to send them. They are on the allow-list."),
            Verb::Invite, {});
    });
    connect(prune, &QPushButton::clicked, this, [this] {
        ask(tr("Prune"),
            tr("This deletes the accounts and their progress for good, but for those that are "
               "banned, allowed or promoted."),
            Verb::Prune, {});
    });
    connect(addPlainButton(*row, tr("Close"), {}), &QPushButton::clicked, this, &QDialog::close);
    return row;
}

void AccountsDialog::act(Verb verb)
{
    const std::string who = formatted("#{}", selected()->account);
    const QString name = plainLine(selected()->name, kLongestName);
    if (verb == Verb::Kick)
        ask(tr("Kick"), tr("%1 is sent out, and may come back.").arg(name), verb, who);
    else if (verb == Verb::Ban)
        ask(tr("Ban"), tr("%1 is kept out, and so is anyone new from their address.").arg(name),
            verb, who);
    else if (verb == Verb::Recover)
        ask(tr("Recover"),
            tr("You get a code to send to %1. Their old token stops working.").arg(name), verb,
            who);
    else
        give({verb, who});
}

/// Asks for what else the order needs, and whether to give it.
void AccountsDialog::ask(const QString& title, const QString& text, Verb verb,
                         const std::string& who)
{
    const auto [dialog, form] = makeFormDialog(*this, title);
    auto* explanation = new QLabel(text);
    explanation->setTextFormat(Qt::PlainText);
    explanation->setWordWrap(true);
    form->addRow(explanation);

    const bool named = verb == Verb::Invite;
    auto* words = new QLineEdit;
    words->setMaxLength(named ? kLongestName : kLongestLine / 3);
    form->addRow(named ? tr("&Name") : tr("&Reason"), words);
    form->setRowVisible(words, named || verb == Verb::Kick || verb == Verb::Ban);
    auto* days = new QSpinBox;
    days->setRange(verb == Verb::Prune ? 1 : 0, 36500);
    days->setValue(verb == Verb::Prune ? 90 : 0);
    days->setSpecialValueText(verb == Verb::Prune ? QString() : tr("For good"));
    form->addRow(verb == Verb::Prune ? tr("&Days away") : tr("&Days"), days);
    form->setRowVisible(days, verb == Verb::Prune || verb == Verb::Ban);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(title, QDialogButtonBox::AcceptRole)->setDefault(true);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, dialog, [=, this] {
        const std::string typed = words->text().toStdString();
        give({verb, named ? typed : who, named ? "" : typed,
              static_cast<std::uint16_t>(days->value())});
        dialog->accept();
    });
    dialog->resize(dialog->minimumWidth(), form->totalHeightForWidth(dialog->minimumWidth()));
    dialog->open();
}

void AccountsDialog::give(const message::Order& order)
{
    m_status->setText(m_commands.order(order) ? QString() : tr("The connection is down."));
}

void AccountsDialog::poll()
{
    if (!m_commands.runtime().client().shared())
        close();
    if (std::exchange(m_listings, m_news.listings()) != m_news.listings())
        showAccounts();
    if (std::exchange(m_outcomes, m_news.outcomes()) == m_news.outcomes())
        return;
    const QString code = plainLine(m_news.outcome().code, kLongestLine);
    QString text = plainLine(m_news.outcome().text, kLongestLine);
    if (!code.isEmpty()) {
        QGuiApplication::clipboard()->setText(code);
        text += '\n' + tr("%1   (copied; they give it in Join a room)").arg(code);
    }
    m_status->setText(text);
    m_listAgain.start(0);
}

void AccountsDialog::showAccounts()
{
    const AccountId kept = selected() ? selected()->account : 0;
    m_accounts = m_news.accounts();
    std::vector<TableModel::Row> rows;
    rows.reserve(m_accounts.size());
    for (const message::Listed& account : m_accounts)
        rows.push_back(
            {{{QString::number(account.account)},
              {plainLine(account.name, kLongestName)},
              {standingText(account)},
              {account.online ? tr("Here now")
                              : capitalised(stringOf(timeAgo(account.secondsAway)))}},
             account.banned ? TableModel::Emphasis::Faint : TableModel::Emphasis::Plain});
    m_table->setRows(std::move(rows));
    const auto still = std::ranges::find(m_accounts, kept, &message::Listed::account);
    if (still == m_accounts.end())
        m_table->clearSelection();
    else if (&*still != selected())
        m_table->selectRow(static_cast<int>(still - m_accounts.begin()));
    m_count->setText(plainLine(m_news.listing().text, kLongestLine));
    m_restricted->setChecked(m_news.listing().restricted);
    fitButtons();
}

void AccountsDialog::fitButtons()
{
    const AccountRole own = m_commands.runtime().client().standing().role;
    const message::Listed* account = selected();
    for (const auto& [button, sides, inForce] : m_switches) {
        const auto& [verb, text] = sides[account && inForce(*account)];
        button->setText(text);
        button->setEnabled(account && account->standing.role < own &&
                           (verb != Verb::Kick || account->online));
    }
    for (QWidget* widget : m_forHosts)
        widget->setHidden(own != AccountRole::Host);
}

const message::Listed* AccountsDialog::selected() const
{
    const QModelIndexList cells = m_table->selectionModel()->selectedIndexes();
    return cells.isEmpty() || std::cmp_greater_equal(cells.first().row(), m_accounts.size())
               ? nullptr
               : &m_accounts[cells.first().row()];
}

} // namespace sf
