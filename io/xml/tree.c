/* Looking things up in the tree. */
#include "io/xml/xml.h"

bool xml_is(const xml_element *element, const char *name) {
    return element && text_same(element->name, name);
}

const char *xml_get(const xml_element *element, const char *attribute) {
    for (size_t i = 0; element && i < element->attribute_count; i++)
        if (text_same(element->attributes[i].name, attribute))
            return element->attributes[i].value;
    return NULL;
}

const xml_element *xml_child(const xml_element *element, const char *name) {
    const xml_element *child = element ? element->first : NULL;
    while (child && !xml_is(child, name))
        child = child->next;
    return child;
}

const xml_element *xml_following(const xml_element *element, const xml_element *top) {
    if (element->first)
        return element->first;
    while (element != top && !element->next)
        element = element->parent;
    return element == top ? NULL : element->next;
}
