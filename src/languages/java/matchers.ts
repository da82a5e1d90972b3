// The words of the assertion libraries, for both the gate and `heal vet`.

/** JUnit's and TestNG's own. */
export const JUNIT_ASSERTION =
  /^assert(True|False|(Not)?(Null|Same|Equals)|(Array|Iterable)Equals|LinesMatch|InstanceOf|Throws(Exactly)?|DoesNotThrow)$/;

/** The call that takes the subject in AssertJ and Truth. */
export const OPENS_CHAIN = /^(assertThat\w*|that|then(ThrownBy|Code)?)$/;

/** Links of such a chain that only word its failure. */
export const DESCRIBES = /^(as|describedAs|withFailMessage|overridingErrorMessage|withRepresentation)$/;

/** Links that lead to another subject, or say how to compare. */
export const NAVIGATES =
  /^((flat)?[eE]xtracting\w*|filteredOn\w*|(using|ignoring|comparing)[A-Z]\w*|as(List|String|InstanceOf)|has\w+That|is(Not)?Within|first|last|element|get|map|size|cause|rootCause|message|actual)$/;
