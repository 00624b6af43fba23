#include "widgets/Dialogs.h"

namespace sf {

namespace {

template <typename Dialog>
Dialog* makeTitled(QWidget& parent, const QString& title)
{
    auto* dialog = new Dialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    return dialog;
}

} // namespace

QMessageBox* makeMessageBox(QWidget& parent, const QString& title, const QString& text)
{
    auto* box = makeTitled<QMessageBox>(parent, title);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

QInputDialog* makeInputDialog(QWidget& parent, const QString& title, const QString& label)
{
    auto* dialog = makeTitled<QInputDialog>(parent, title);
    dialog->setLabelText(label);
    dialog->resize(380, 0);
    return dialog;
}

FormDialog makeFormDialog(QWidget& parent, const QString& title)
{
    auto* dialog = makeTitled<QDialog>(parent, title);
    dialog->setMinimumWidth(26 * dialog->fontMetrics().height());
    return {dialog, new QFormLayout(dialog)};
}

} // namespace sf
