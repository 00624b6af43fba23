#include "document/TomlEdit.h"

namespace sf {
namespace {

using NodeForm = TomlNode::Form;

std::string indentAt(std::string_view text, std::size_t offset)
{
    const std::string_view line = text.substr(startOfLine(text, offset));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

bool beginsItsLine(std::string_view text, std::size_t offset)
{
    return startOfLine(text, offset) + indentAt(text, offset).size() == offset;
}

std::size_t afterSpaces(std::string_view text, std::size_t offset)
{
    return std::min(text.find_first_not_of(" \t", offset), text.size());
}

/// Whether no more than a comment follows on the line.
bool endsItsLine(std::string_view text, std::size_t offset)
{
    offset = afterSpaces(text, offset);
    return offset == endOfLine(text, offset) || text[offset] == '#';
}

std::size_t startOfNextLine(std::string_view text, std::size_t offset)
{
    return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

KeyPath followedBy(KeyPath path, std::string key)
{
    path.push_back(std::move(key));
    return path;
}

/// The innermost node on a path, and how many of its keys lead there.
std::pair<const TomlNode*, std::size_t> deepestOn(const TomlNode& table,
                                                  std::span<const std::string> path)
{
    const TomlNode* node = &table;
    std::size_t depth = 0;
    for (; depth < path.size() && node->child(path[depth]); ++depth)
        node = node->child(path[depth]);
    return {node, depth};
}

/// The headers and statements that a node is written as.
void gatherWritten(const TomlNode& node, std::vector<const TomlNode*>& written)
{
    if (node.isCompact() || node.form == NodeForm::Section)
        written.push_back(&node);
    for (const TomlNode& child :
         std::span(node.children).first(node.isCompact() ? 0 : node.children.size()))
        gatherWritten(child, written);
}

std::string endedBy(const std::string& comment)
{
    return comment.empty() ? "" : " # " + comment;
}

} // namespace

TomlEdit::Opened TomlEdit::open(const Anchor& anchor) const
{
    const std::optional<Anchor> now = m_changes.document().carried(anchor);
    if (!now)
        throw Error("It is no longer in the file.");
    return {now->file, layoutAt(textOf(now->file), now->offset)};
}

Anchor TomlEdit::write(const std::string& file, std::size_t from, std::size_t to,
                       const std::string& text, const std::string& lead)
{
    const std::string_view whole = textOf(file);
    const std::size_t firstEnd = whole.find('\n');
    const bool returns =
        firstEnd != std::string_view::npos && firstEnd > 0 && whole[firstEnd - 1] == '\r';
    const auto fitted = [&](const std::string& lines) {
        std::string bytes;
        for (const char letter : lines)
            bytes += letter == '\n' && returns ? "\r\n" : std::string(1, letter);
        return bytes;
    };
    m_changes.replace(file, from, to - from, fitted(lead + text));
    return {file, from + fitted(lead).size(), m_changes.document().revision()};
}

void TomlEdit::change(const Anchor& table, const Value& before, const Value& after,
                      const KeyPath& path)
{
    if (before == after)
        return;
    if (before.isList() && after.isList())
        return changeList(table, before, after, path);
    if (!before.isTable() || !after.isTable())
        return put(table, path, after);
    for (const Value& field : after.items)
        change(table, before[field.key], field, followedBy(path, field.key));
    for (const Value& field : before.items) {
        if (!after[field.key])
            put(table, followedBy(path, field.key), {});
    }
}

void TomlEdit::changeList(const Anchor& table, const Value& before, const Value& after,
                          const KeyPath& path)
{
    const std::vector<Value>& was = before.items;
    const std::vector<Value>& is = after.items;
    const std::size_t shorter = std::min(was.size(), is.size());
    const std::size_t head = std::ranges::mismatch(was, is).in1 - was.begin();
    const std::size_t tail = std::min<std::size_t>(
        std::mismatch(was.rbegin(), was.rend(), is.rbegin(), is.rend()).first - was.rbegin(),
        shorter - head);
    const std::size_t paired = shorter - tail;
    for (std::size_t index = head; index < paired; ++index)
        change(table, was[index], is[index], followedBy(path, std::to_string(index)));
    for (std::size_t extra = shorter; extra < was.size(); ++extra)
        put(table, followedBy(path, std::to_string(paired)), {});
    for (std::size_t index = paired; index < is.size() - tail; ++index) {
        const auto [file, layout] = open(table);
        writeInto(file, *deepestOn(layout, path).first, index, is[index]);
    }
}

void TomlEdit::put(const Anchor& table, const KeyPath& path, const Value& value)
{
    const auto [file, layout] = open(table);
    const auto [node, depth] = deepestOn(layout, path);
    if (depth < path.size() && value) {
        Value wrapped;
        wrapped.set(std::span(path).subspan(depth), value);
        add(file, *node, path[depth], wrapped.items.front());
    } else if (depth == path.size() && value && node->isCompact()) {
        write(file, node->begin, node->end, value.toml());
    } else if (depth == path.size()) {
        erase(file, *node, deepestOn(layout, std::span(path).first(depth - 1)).first->isList());
        if (value)
            put(table, path, value);
    }
}

void TomlEdit::add(const std::string& file, const TomlNode& holder, const std::string& key,
                   const Value& value)
{
    const bool top = holder.form == NodeForm::Section && holder.path.empty();
    if (holder.form == NodeForm::Implied) {
        writeSection(file, holder.extent(), '[' + holder.path + ']', Value::table({{key, value}}));
    } else if (top && value.isTable()) {
        writeSection(file, {}, '[' + keyText(key) + ']', value);
    } else if (top && value[0].isTable()) {
        for (const Value& element : value.items)
            writeSection(file, {}, "[[" + keyText(key) + "]]", element);
    } else {
        addStatement(file, holder, key, value, false);
    }
}

/// With `spread`, a list of one has it on a line of its own, ready for more.
void TomlEdit::addStatement(const std::string& file, const TomlNode& holder, const std::string& key,
                            const Value& value, bool spread)
{
    const std::string name =
        (holder.form == NodeForm::Dotted ? holder.path + '.' : "") + keyText(key) + " = ";
    if (holder.form == NodeForm::Inline || holder.inBraces) {
        if (holder.last)
            write(file, *holder.last, *holder.last, ", " + name + value.toml());
        else
            write(file, holder.begin + 1, holder.end - 1, ' ' + name + value.toml() + ' ');
        return;
    }
    const std::string_view text = textOf(file);
    std::size_t neighbour = holder.statement;
    for (const TomlNode& child : holder.children)
        neighbour = child.isCompact() ? child.statement : neighbour;
    const std::string indent = indentAt(text, neighbour);
    const std::string written =
        name + (spread ? formatted("[\n{0}    {1},{2}\n{0}]", indent, value[0].toml(),
                                   endedBy(value[0].comments()))
                       : value.toml(indent));
    const std::size_t after = holder.last.value_or(holder.end);
    const std::size_t at = after == 0 ? startOfLine(text, 0) : endOfLine(text, after);
    write(file, at, at, after == 0 ? written + '\n' : '\n' + indent + written);
}

/// At the end of the file, unless it comes `after` something.
Anchor TomlEdit::writeSection(const std::string& file, std::optional<std::size_t> after,
                              const std::string& header, const Value& table)
{
    const std::string_view text = textOf(file);
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    const std::string indent = header.substr(0, header.find('['));
    const std::string section =
        header.substr(indent.size()) + endedBy(table.comment) + table.statements(indent);
    if (last == std::string_view::npos)
        return write(file, text.size(), text.size(), section + '\n');
    std::size_t at = endOfLine(text, after.value_or(last));
    // Comments that follow a table belong to it, unless they run straight into the next.
    for (std::size_t end = at; end != std::string_view::npos;) {
        const std::size_t line = text.find('\n', end);
        const std::size_t next =
            line == std::string_view::npos ? text.size() : afterSpaces(text, line + 1);
        if (next == text.size() || text[next] == '\r' || text[next] == '\n')
            at = end;
        end = next < text.size() && text[next] == '#' ? endOfLine(text, next)
                                                      : std::string_view::npos;
    }
    return write(file, at, at, section, "\n\n" + indent);
}

Anchor TomlEdit::writeAfter(const std::string& file, const TomlNode& element, const Value& value)
{
    const std::string_view text = textOf(file);
    const std::string indent = indentAt(text, element.begin);
    if (element.form == NodeForm::Section)
        return writeSection(
            file, element.extent(),
            indent + std::string(text.substr(element.begin, element.end - element.begin)), value);
    const std::size_t next = afterSpaces(text, element.end);
    const bool comma = text[next] == ',';
    if (!beginsItsLine(text, element.begin) || !endsItsLine(text, next + comma) ||
        (!comma && text[afterBlanks(text, next)] == ','))
        return write(file, element.end, element.end, value.toml(), ", ");
    const std::size_t at = endOfLine(text, next);
    const Anchor added = write(
        file, at, at, value.toml() + (comma ? "," : "") + endedBy(value.comments()), '\n' + indent);
    if (!comma)
        write(file, element.end, element.end, ",");
    return *m_changes.document().carried(added);
}

Anchor TomlEdit::writeInto(const std::string& file, const TomlNode& list, std::size_t index,
                           const Value& value)
{
    if (index > 0)
        return writeAfter(file, list.children[index - 1], value);
    if (list.children.empty()) {
        const std::string_view text = textOf(file);
        if (!endsItsLine(text, list.begin + 1))
            return write(file, list.begin + 1, list.begin + 1, value.toml());
        const std::size_t at = endOfLine(text, list.begin);
        return write(file, at, at, value.toml() + ',' + endedBy(value.comments()),
                     '\n' + indentAt(text, list.begin) + "    ");
    }
    const std::size_t at = list.children.front().begin;
    if (list.form == NodeForm::Sections)
        return write(file, at, at, "[[" + list.path + "]]" + value.statements("") + "\n\n");
    return write(file, at, at,
                 value.toml() +
                     (beginsItsLine(textOf(file), at) ? ",\n" + indentAt(textOf(file), at) : ", "));
}

Anchor TomlEdit::insertAfter(const Anchor& sibling, const Value& table)
{
    const auto [file, layout] = open(sibling);
    return writeAfter(file, layout, table);
}

Anchor TomlEdit::append(const Anchor& holder, const std::string& list, const Value& table)
{
    const auto [file, layout] = open(holder);
    if (const TomlNode* known = layout.child(list)) {
        if (!known->isList())
            throw Error("'{}' is no list here.", list);
        return writeInto(file, *known, known->children.size(), table);
    }
    if (holder.offset == kTopOfFile)
        return writeSection(file, {}, "[[" + keyText(list) + "]]", table);
    addStatement(file, layout, list, Value::list({table}), true);
    return {file, open(holder).table.child(list)->children.front().begin,
            m_changes.document().revision()};
}

void TomlEdit::addSection(const std::string& file, const std::string& holder,
                          const std::string& name, const Value& table)
{
    const TomlNode top = open({file}).table;
    const TomlNode* others = top.child(holder);
    if (others && others->form != NodeForm::Implied)
        return put({file}, {holder, name}, table);
    writeSection(file, others ? std::optional(others->extent()) : std::nullopt,
                 formatted("[{}.{}]", keyText(holder), keyText(name)), table);
}

void TomlEdit::remove(const Anchor& table)
{
    const auto [file, layout] = open(table);
    erase(file, layout, true);
}

void TomlEdit::erase(const std::string& file, const TomlNode& node, bool element)
{
    std::vector<const TomlNode*> written;
    gatherWritten(node, written);
    std::ranges::sort(written, std::greater(), &TomlNode::statement);
    for (const TomlNode* part : written) {
        if (part->inBraces || (element && part == &node && node.isCompact()))
            eraseBetweenCommas(file, part->statement, part->end);
        else
            eraseLines(file, part->statement, part->end, part->form == NodeForm::Section);
    }
}

void TomlEdit::eraseBetweenCommas(const std::string& file, std::size_t begin, std::size_t end)
{
    if (const std::size_t comma = afterBlanks(textOf(file), end);
        textOf(file)[comma] == ',' && comma > endOfLine(textOf(file), end))
        write(file, comma, comma + 1, "");
    const std::string_view text = textOf(file);
    const std::size_t next = afterSpaces(text, end);
    const bool comma = text[next] == ',';
    if (beginsItsLine(text, begin) && endsItsLine(text, next + comma))
        return eraseLines(file, begin, end, false);
    const std::size_t previous = text.find_last_not_of(" \t", begin - 1);
    const bool follows = text[previous] == ',' && !beginsItsLine(text, previous);
    if (comma && !endsItsLine(text, next + 1))
        write(file, begin, afterSpaces(text, next + 1), "");
    else if (comma)
        write(file, previous + 1, next + 1, "");
    else if (follows)
        write(file, previous, end, "");
    else
        write(file, text[previous] == '{' ? previous + 1 : begin, next, "");
}

/// With `withGap`, one empty line beside them goes too.
void TomlEdit::eraseLines(const std::string& file, std::size_t begin, std::size_t end, bool withGap)
{
    const std::string_view text = textOf(file);
    std::size_t from = startOfLine(text, begin);
    std::size_t to = startOfNextLine(text, end);
    const auto empty = [&](std::size_t line) {
        return line < text.size() && afterSpaces(text, line) == endOfLine(text, line);
    };
    const bool first = from == startOfLine(text, 0);
    if (withGap && !first && empty(startOfLine(text, from - 1)))
        from = startOfLine(text, from - 1);
    else if (withGap && first && empty(to))
        to = startOfNextLine(text, to);
    if (to == text.size() && !text.ends_with('\n') && from > startOfLine(text, 0))
        from = endOfLine(text, startOfLine(text, from - 1));
    write(file, from, to, "");
}

} // namespace sf
