
#include <fstream>
#include <iterator>
#include <sstream>

// A file's text, whatever byte-order mark and line ends it was saved with. No right answer has a character outside ASCII.
std::string text_of(std::istream& file) {
    std::string bytes(std::istreambuf_iterator<char>(file), {}), text;
    if (bytes.compare(0, 3, "\xef\xbb\xbf") == 0) {
        bytes.erase(0, 3);
    } else if (bytes.compare(0, 2, "\xff\xfe") == 0 || bytes.compare(0, 2, "\xfe\xff") == 0) {
        const size_t high = bytes[0] == '\xff';
        std::string narrow;
        for (size_t at = 2; at < bytes.size(); at += 2) {
            narrow += at + 1 < bytes.size() && bytes[at + high] == 0 ? bytes[at + 1 - high] : '?';
        }
        bytes = narrow;
    }
    for (size_t at = 0; at < bytes.size(); ++at) {
        if (bytes.compare(at, 2, "\r\n") != 0) text += bytes[at] == '\r' ? '\n' : bytes[at];
    }
    return text;
}

// What is wrong with an output, or nothing.
std::string fault_in(std::istream& output, const char* input_path, const char* answer_path) {
    std::ifstream file(COMPARES_WITH_ANSWER ? answer_path : input_path, std::ios::binary);
    std::istringstream reference(text_of(file)), text(text_of(output));
    return first_fault(reference, text);
}

bool are_jury_files_right(const char* input_path, const char* answer_path) {
    std::ifstream answer(answer_path, std::ios::binary);
    return std::ifstream(input_path) && answer && fault_in(answer, input_path, answer_path).empty();
}

