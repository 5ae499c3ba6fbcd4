#include "model/games/coven_rush/files/designer_notes.h"

#include "model/base/text.h"
#include "model/report/text/plain_text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace soundcheck {
namespace {

constexpr std::size_t longestExcerpt = 600;
/// Of a note longer than this, only the start is searched.
constexpr std::size_t longestSearched = 20'000;

bool isWordLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool mentions(std::string_view text, std::string_view word)
{
    text = text.substr(0, longestSearched);
    for (auto at = text.find(word); !word.empty() && at != std::string_view::npos;
         at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !isWordLetter(text[at - 1])) &&
            (end == text.size() || !isWordLetter(text[end]))) {
            return true;
        }
    }
    return false;
}

std::string_view subjectOf(const JsonNode& note)
{
    return std::string_view(note.key).substr(
        std::min(note.key.find_first_not_of('_'), note.key.size()));
}

bool blankLineBetween(const JsonNode& first, const JsonNode& second, std::string_view text)
{
    const std::string_view gap = text.substr(first.end, second.keyBegin - first.end);
    return std::ranges::count(gap, '\n') > 1;
}

std::vector<std::string_view> sentencesOf(std::string_view text)
{
    std::vector<std::string_view> sentences;
    while (!text.empty()) {
        const std::size_t stop = text.find(". ");
        sentences.push_back(text.substr(0, stop == std::string_view::npos ? stop : stop + 1));
        text = trimmed(text.substr(sentences.back().size()));
    }
    return sentences;
}

} // namespace

ObjectNotes::ObjectNotes(const JsonNode& object, std::string_view text,
                         const std::function<bool(const JsonNode&)>& isModelled)
{
    std::map<std::string_view, const JsonNode*> bySubject;
    for (const JsonNode& member : object.children) {
        if (member.isNote() && member.kind == JsonNode::Kind::Text) {
            bySubject[subjectOf(member)] = &member;
        }
    }
    const JsonNode* above = nullptr;
    const JsonNode* previous = nullptr;
    bool inRun = false; // Among the members that follow `above` without a break.
    for (const JsonNode& member : object.children) {
        inRun = inRun && !blankLineBetween(*previous, member, text);
        previous = &member;
        if (member.isNote()) {
            above = member.kind == JsonNode::Kind::Text ? &member : nullptr;
            inRun = above != nullptr;
        } else if (!isModelled(member)) {
            inRun = false;
        } else if (const auto named = bySubject.find(member.key); named != bySubject.end()) {
            m_noteByMember.emplace_back(&member, named->second);
            inRun = false;
        } else if (inRun ||
                   (above != nullptr &&
                    mentions(text.substr(above->begin, above->end - above->begin), member.key))) {
            m_noteByMember.emplace_back(&member, above);
        }
    }
}

const JsonNode* ObjectNotes::about(const JsonNode& member) const
{
    const auto found = std::ranges::find_if(
        m_noteByMember, [&](const auto& entry) { return entry.first == &member; });
    return found == m_noteByMember.end() ? nullptr : found->second;
}

std::string excerptOf(std::string_view note, std::string_view key)
{
    const std::string whole = oneLine(trimmed(note.substr(0, longestSearched)));
    if (whole.size() <= longestExcerpt) {
        return std::string(trimmed(whole));
    }
    const std::vector<std::string_view> sentences = sentencesOf(whole);
    const auto namesKey = [&](std::string_view sentence) { return mentions(sentence, key); };
    const bool isNamed = std::ranges::any_of(sentences, namesKey);
    std::string excerpt;
    bool skipped = false;
    for (const std::string_view sentence : sentences) {
        if (excerpt.empty() || !isNamed || namesKey(sentence)) {
            excerpt += std::exchange(skipped, false) ? "… " : "";
            excerpt.append(sentence).append(" ");
        } else {
            skipped = true;
        }
    }
    if (excerpt.size() > longestExcerpt) {
        const std::size_t space = excerpt.rfind(' ', longestExcerpt);
        excerpt.resize(space == std::string::npos ? longestExcerpt : space + 1);
        skipped = true;
    }
    // The cut may have fallen inside a character.
    return std::string(trimmed(oneLine(skipped ? excerpt + "…" : excerpt)));
}

} // namespace soundcheck
