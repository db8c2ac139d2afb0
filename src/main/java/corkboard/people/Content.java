package corkboard.people;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** The fields of an entry that its owner writes. */
sealed interface Content permits Profile, Post, Todo, Setting {
  ObjectNode toJson(String id);
}
