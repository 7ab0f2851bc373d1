package runner

import (
	"encoding/binary"
	"errors"
	"strings"
)

// A javaClass is what the runner needs from a class file. Chapter 4 of the Java Virtual Machine Specification has the
// format.
type javaClass struct {
	name       string // name is the fully qualified class name, as the java command takes it.
	sourceName string // sourceName is the base name of the file from which the class was compiled.
	hasMain    bool
}

// A classFileReader consumes big-endian fields. After it runs out of data, it returns zeros.
type classFileReader struct {
	data        []byte
	isTruncated bool
}

func (r *classFileReader) readBytes(count int) []byte {
	if count < 0 || count > len(r.data) {
		r.data, r.isTruncated = nil, true
		return make([]byte, 4)
	}
	field := r.data[:count]
	r.data = r.data[count:]
	return field
}

func (r *classFileReader) readUint16() int {
	return int(binary.BigEndian.Uint16(r.readBytes(2)))
}

// readAttributes returns the contents of each attribute by the constant pool index of its name.
func (r *classFileReader) readAttributes() map[int][]byte {
	attributes := map[int][]byte{}
	for range r.readUint16() {
		nameIndex := r.readUint16()
		attributes[nameIndex] = r.readBytes(int(binary.BigEndian.Uint32(r.readBytes(4))))
	}
	return attributes
}

// readConstantPool returns the strings by their index, and the index of each class's name by the class's index.
func (r *classFileReader) readConstantPool() (texts map[int]string, classNameIndexes map[int]int) {
	const tagUTF8, tagLong, tagDouble, tagClass = 1, 5, 6, 7
	texts, classNameIndexes = map[int]string{}, map[int]int{}
	for index, count := 1, r.readUint16(); index < count && !r.isTruncated; index++ {
		switch tag := r.readBytes(1)[0]; tag {
		case tagUTF8:
			texts[index] = string(r.readBytes(r.readUint16()))
		case tagClass:
			classNameIndexes[index] = r.readUint16()
		case tagLong, tagDouble:
			r.readBytes(8)
			index++ // Long and double constants take two slots in the constant pool.
		case 8, 16, 19, 20: // These are the tags of String, MethodType, Module and Package constants.
			r.readBytes(2)
		case 15: // This is the tag of a MethodHandle constant.
			r.readBytes(3)
		default:
			r.readBytes(4)
		}
	}
	return texts, classNameIndexes
}

func parseClassFile(data []byte) (javaClass, error) {
	const accessPrivate = 0x2
	r := &classFileReader{data: data}
	magic := string(r.readBytes(8)[:4]) // The magic number is followed by 4 bytes of version.
	texts, classNameIndexes := r.readConstantPool()
	r.readUint16() // Skip the class's access flags.
	class := javaClass{name: strings.ReplaceAll(texts[classNameIndexes[r.readUint16()]], "/", ".")}
	r.readUint16()                  // Skip the superclass index.
	r.readBytes(2 * r.readUint16()) // Skip the list of interfaces.
	for range 2 {                   // The fields and then the methods have the same layout.
		for range r.readUint16() {
			flags, name, descriptor := r.readUint16(), texts[r.readUint16()], texts[r.readUint16()]
			r.readAttributes()
			// Since Java 25, a main method need not be public or static, or have a parameter.
			if name == "main" && flags&accessPrivate == 0 &&
				(descriptor == "([Ljava/lang/String;)V" || descriptor == "()V") {
				class.hasMain = true
			}
		}
	}
	for nameIndex, content := range r.readAttributes() {
		if texts[nameIndex] == "SourceFile" {
			class.sourceName = texts[(&classFileReader{data: content}).readUint16()]
		}
	}
	if r.isTruncated || magic != "\xca\xfe\xba\xbe" {
		return javaClass{}, errors.New("not a valid class file")
	}
	return class, nil
}
