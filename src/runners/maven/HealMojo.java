import java.lang.reflect.Field;

/** A configured goal. Its fields bear the names of its parameters, and another version of it may lack some. */
final class HealMojo {
  private final Object mojo;

  HealMojo(Object mojo) {
    this.mojo = mojo;
  }

  @SuppressWarnings("unchecked")
  <Value> Value get(String parameter) {
    Field field = fieldOf(parameter);
    try {
      return field == null ? null : (Value) field.get(mojo);
    } catch (IllegalAccessException cause) {
      throw new IllegalStateException(cause);
    }
  }

  void set(String parameter, Object value) {
    Field field = fieldOf(parameter);
    try {
      if (field != null) field.set(mojo, value);
    } catch (IllegalAccessException cause) {
      throw new IllegalStateException(cause);
    }
  }

  private Field fieldOf(String parameter) {
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!field.getName().equals(parameter)) continue;
        field.setAccessible(true);
        return field;
      }
    }
    return null;
  }
}
