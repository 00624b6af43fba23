#include "author/panels/SourceView.h"

#include "widgets/Theme.h"
#include "world/WorldReader.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QFontDatabase>
#include <QGridLayout>
#include <QProcess>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace sf {
namespace {

constexpr int kLinesEachSide = 40;
constexpr qsizetype kLongestLineShown = 1000;

/// A world may be given any file to include, and the desktop would run some kinds.
bool editable(const Source& source)
{
    const QFileInfo file(stringOf(source.file));
    return file.isNativePath() && file.isFile() && file.suffix().toLower() == "toml";
}

} // namespace

QString briefly(const Source& source)
{
    return stringOf(Source{FilePath(source.file).name(), source.line}.text());
}

bool openInEditor(const Source& source)
{
    if (!editable(source))
        return false;
    const QString file = QFileInfo(stringOf(source.file)).absoluteFilePath();
    QStringList words = QProcess::splitCommand(qEnvironmentVariable("STEADYFRAME_EDITOR"));
    if (words.isEmpty())
        return QDesktopServices::openUrl(QUrl::fromLocalFile(file));
    if (words.filter("{file}").isEmpty())
        words << "{file}";
    words.replaceInStrings("{line}", QString::number(std::max(source.line, 1)));
    words.replaceInStrings("{file}", file);
    return QProcess::startDetached(words.front(), words.mid(1));
}

SourceView::SourceView()
{
    setNames(m_text, "Excerpt", tr("The lines of the world file"));
    m_text->setReadOnly(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setMinimumHeight(1);
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(this->font().pointSizeF() * 0.9);
    m_text->setFont(font);
    m_text->viewport()->installEventFilter(this);
    connect(m_text->verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { m_scrolled = true; });
    connect(m_open, &QToolButton::clicked, this, [this] {
        if (!openInEditor(m_source))
            QToolTip::showText(QCursor::pos(),
                               tr("No editor started. Name one in STEADYFRAME_EDITOR."), this);
    });

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_title, 0, 0);
    layout->addWidget(m_open, 0, 1);
    layout->addWidget(m_text, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
}

bool SourceView::eventFilter(QObject*, QEvent* event)
{
    // The text has no size until it is first shown, and is wrapped again after this event.
    if ((event->type() == QEvent::Resize || event->type() == QEvent::Show) && !m_scrolled)
        QMetaObject::invokeMethod(m_text, &QPlainTextEdit::centerCursor, Qt::QueuedConnection);
    return false;
}

void SourceView::display(const Source& source, const std::shared_ptr<const std::string>& text)
{
    m_scrolled = false;
    m_source = source;
    m_title->setText(briefly(source));
    m_title->setToolTip("<nobr>" + stringOf(source.text()).toHtmlEscaped());
    m_open->setEnabled(editable(source));
    m_open->setToolTip(
        editable(source)
            ? tr("Open the file in your editor")
            : tr("The built-in island stays as it is, and a world of your own can override it"));
    QFile file(stringOf(source.file));
    const int first = std::max(source.line - kLinesEachSide, 1);
    const std::string read = !text && QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly)
                                 ? file.read(kLargestWorldFile).toStdString()
                                 : std::string();
    QStringList lines;
    std::string_view rest = text ? *text : read;
    for (int number = 1; number <= source.line + kLinesEachSide && !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (number >= first)
            lines << QString::number(number) + "  " +
                         stringOf(line.substr(0, kLongestLineShown)).trimmed();
    }
    m_text->setPlainText(lines.join('\n'));

    QTextEdit::ExtraSelection marked{
        QTextCursor(m_text->document()->findBlockByNumber(std::max(source.line - first, 0)))};
    m_text->setTextCursor(marked.cursor);
    m_text->centerCursor();
    marked.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    marked.format.setBackground(theme().accent);
    QList<QTextEdit::ExtraSelection> marks{marked};
    for (QTextBlock line = m_text->document()->begin(); line.isValid(); line = line.next()) {
        QTextEdit::ExtraSelection& number = marks.emplace_back(QTextCursor(line));
        number.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
        number.format.setForeground(theme().cpu);
    }
    m_text->setExtraSelections(marks);
}

} // namespace sf
