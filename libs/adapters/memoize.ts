/** Works `derive` out once for each object, which must never change, and forgets it when the object goes. */
export function memoize<Key extends object, Value extends object>(derive: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (!value) values.set(key, (value = derive(key)));
    return value;
  };
}
