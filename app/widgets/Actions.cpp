#include "widgets/Actions.h"

#include <QFileDialog>

namespace sf {

QToolButton* makeMenuButton(const QString& text, QMenu* menu)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    // While its menu has the pointer, a button is not told that the pointer has left.
    QObject::connect(menu, &QMenu::aboutToHide, button,
                     [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    return button;
}

QAction* addSwitch(QMenu& menu, const QString& text, const QKeySequence& keys,
                   const std::function<void(bool)>& set)
{
    QAction* action = menu.addAction(text, keys, &menu, set);
    action->setCheckable(true);
    return action;
}

void askForFile(QWidget& parent, const QString& title, const QString& start,
                const QStringList& filters, bool saving,
                const std::function<void(const QString&)>& then)
{
    auto* dialog = new QFileDialog(&parent, title, start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    dialog->setViewMode(QFileDialog::List);
    dialog->setAcceptMode(saving ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setFileMode(saving ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    const auto useSuffixOf = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1).chopped(1));
    };
    if (saving) {
        useSuffixOf(filters.front());
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    }
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, then);
    dialog->open();
}

} // namespace sf
