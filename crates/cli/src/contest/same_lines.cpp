// Judges an output by the jury's answer, which is the only right one.

#include <istream>
#include <string>

// White space at the end of a line or of the output does not count.
std::string first_fault(std::istream& answer, std::istream& output) {
    for (int number = 1; answer || output; ++number) {
        std::string expected, found;
        std::getline(answer, expected);
        std::getline(output, found);
        expected.erase(expected.find_last_not_of(" \t\v\f") + 1);
        found.erase(found.find_last_not_of(" \t\v\f") + 1);
        if (found != expected) return "line " + std::to_string(number) + " should be \"" + expected + "\"";
    }
    return "";
}
